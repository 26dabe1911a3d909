package model

import (
	"path"
	"strings"
)

// GuestPath is p as a clean absolute path of the guest: ~ is Home, and so is the base of a relative path.
func GuestPath(p string) string {
	switch {
	case p == "~" || strings.HasPrefix(p, "~/"):
		return path.Join(Home, p[1:])
	case path.IsAbs(p):
		return path.Clean(p)
	default:
		return path.Join(Home, p)
	}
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
