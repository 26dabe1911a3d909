package osworld

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// Put writes a file whole or not at all, making the folders above it.
func (g *Guest) Put(ctx context.Context, path string, mode fs.FileMode, content io.Reader) error {
	native, err := g.machine.native(path)
	if err != nil {
		return err
	}
	return cannot("write", path, g.put(ctx, native, mode, content))
}

func (g *Guest) put(ctx context.Context, native string, mode fs.FileMode, content io.Reader) error {
	c := g.newCall()
	defer c.finish()
	parts, err := c.attach(ctx, content)
	if err != nil {
		return err
	}
	return c.do(ctx, "files.put", args{"path": native, "mode": mode.Perm(), "parts": parts}, nil)
}

// Get copies out a regular file, following links inside the guest.
func (g *Guest) Get(ctx context.Context, path string, to io.Writer) error {
	native, err := g.machine.native(path)
	if err != nil {
		return err
	}
	c := g.newCall()
	defer c.finish()
	var file struct {
		Data  []byte
		Parts int
	}
	if err := c.do(ctx, "files.get", args{"path": native, "limit": int64(model.MaxFileSize), "inline": 256 << 10, "part": partSize}, &file); err != nil {
		return unreadable(path, err)
	}
	if file.Parts > model.MaxFileSize/partSize {
		return fmt.Errorf("%s %w", short(path), model.ErrTooLarge)
	}
	_, err = to.Write(file.Data)
	for part := 0; part < file.Parts && err == nil; part++ {
		if file.Data, err = g.server.download(ctx, c.file(strconv.Itoa(part))); err == nil {
			_, err = to.Write(file.Data)
		}
	}
	return err
}

// Mkdir makes a folder and those above it, or sets the mode of one that is there.
func (g *Guest) Mkdir(ctx context.Context, path string, mode fs.FileMode) error {
	return g.change(ctx, "make", "files.mkdir", path, args{"mode": mode.Perm()})
}

// Symlink makes path a link to target, in place of any file or link that is there.
func (g *Guest) Symlink(ctx context.Context, path, target string) error {
	return g.change(ctx, "link", "files.symlink", path, args{"target": g.machine.argument(target)})
}

// Remove deletes a path and all below it.
func (g *Guest) Remove(ctx context.Context, path string) error {
	return g.change(ctx, "remove", "files.remove", path, args{})
}

func (g *Guest) change(ctx context.Context, verb, op, path string, a args) (err error) {
	if a["path"], err = g.machine.native(path); err != nil {
		return err
	}
	return cannot(verb, path, g.ask(ctx, op, a, nil))
}

func short(path string) string { return model.ShortPath(model.GuestPath(path)) }

// cannot names the path in the guest's refusal. Any other error is left as it is.
func cannot(verb, path string, err error) error {
	if _, ok := errors.AsType[*wire.Fault](err); ok {
		return fmt.Errorf("cannot %s %s: %w", verb, short(path), err)
	}
	return err
}

func unreadable(path string, err error) error {
	for _, kind := range []error{model.ErrAbsent, model.ErrNotRegular, model.ErrTooLarge} {
		if errors.Is(err, kind) {
			return fmt.Errorf("%s %w", short(path), kind)
		}
	}
	return cannot("read", path, err)
}
