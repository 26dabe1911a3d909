package model

import (
	"path"
	"strings"
)

// GuestPath is p as a clean absolute path of the guest: ~ is Home, and so is the base of a relative path.
// A Windows path is spelled with slashes, below its drive: C:\Data is /C:/Data, and ~\Desktop is ~/Desktop.
func GuestPath(p string) string {
	switch {
	case strings.HasPrefix(p, `~\`):
		return path.Join(Home, strings.ReplaceAll(p[1:], `\`, "/"))
	case len(p) > 2 && isDrive(p[:2]) && (p[2] == '\\' || p[2] == '/'):
		return "/" + strings.ToUpper(p[:2]) + strings.TrimSuffix(path.Clean(strings.ReplaceAll(p[2:], `\`, "/")), "/")
	case p == "~" || strings.HasPrefix(p, "~/"):
		return path.Join(Home, p[1:])
	case path.IsAbs(p):
		return path.Clean(p)
	default:
		return path.Join(Home, p)
	}
}

// OnDrive reports whether a path that GuestPath gave lies on a Windows drive.
func OnDrive(p string) bool {
	return len(p) >= 3 && isDrive(p[1:3]) && within(p, "/"+p[1:3])
}

func isDrive(name string) bool {
	letter := name[0] | 0x20
	return 'a' <= letter && letter <= 'z' && name[1] == ':'
}

// ShortPath writes a path at or below Home with ~, as people read it.
func ShortPath(p string) string {
	if within(p, Home) {
		return "~" + p[len(Home):]
	}
	return p
}

// within reports whether the clean slash path p is dir or lies below it.
func within(p, dir string) bool {
	rest, ok := strings.CutPrefix(p, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}
