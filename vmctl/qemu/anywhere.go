package qemu

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest"
)

// anywhere is the guest of a desktop without a screen. That takes a state's files wherever they lie, and in a virtual
// machine they may have been written with root.
type anywhere struct{ *guest.Client }

// needsRoot leaves the system's own programs as they are, as the sandbox does.
func needsRoot(path string) bool {
	under := func(roots ...string) bool { return model.Extent{Roots: roots}.Covers(model.GuestPath(path)) }
	return under("/usr/local") || !under(model.Home, "/tmp", "/usr")
}

func (g anywhere) Put(ctx context.Context, path string, mode fs.FileMode, content io.Reader) error {
	if !needsRoot(path) {
		return g.Client.Put(ctx, path, mode, content)
	}
	staged := "/tmp/.studio-" + rand.Text()
	if err := g.Client.Put(ctx, staged, mode, content); err != nil {
		return err
	}
	return g.asRoot(ctx, `mv -fT -- "$2" "$1"`, path, staged)
}

func (g anywhere) Mkdir(ctx context.Context, path string, mode fs.FileMode) error {
	if !needsRoot(path) {
		return g.Client.Mkdir(ctx, path, mode)
	}
	return g.asRoot(ctx, `mkdir -p -- "$1" && chown user: -- "$1" && chmod "$2" -- "$1"`, path, fmt.Sprintf("%o", mode.Perm()))
}

func (g anywhere) Symlink(ctx context.Context, path, target string) error {
	if !needsRoot(path) {
		return g.Client.Symlink(ctx, path, target)
	}
	return g.asRoot(ctx, `ln -sfT -- "$2" "$1"`, path, target)
}

func (g anywhere) asRoot(ctx context.Context, line, path, other string) error {
	end, err := g.Run(ctx, vmctl.Command{
		Line: `exec sudo sh -c "$@"`,
		Args: []string{`mkdir -p -- "${1%/*}/" && ` + line, "sh", model.GuestPath(path), other},
	})
	if err == nil && end.Code != 0 {
		err = fmt.Errorf("cannot write %s: %s", path, strings.TrimSpace(string(end.Stderr)))
	}
	return err
}
