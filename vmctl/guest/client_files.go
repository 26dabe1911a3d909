package guest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// Put writes a file whole or not at all, making the folders above it.
func (c *Client) Put(ctx context.Context, path string, mode fs.FileMode, content io.Reader) error {
	_, err := c.transfer(ctx, wire.Request{Op: wire.Put, Path: model.GuestPath(path), Mode: mode}, content, io.Discard)
	return err
}

// Get copies out a regular file, following links inside the guest.
func (c *Client) Get(ctx context.Context, path string, to io.Writer) error {
	_, err := c.transfer(ctx, wire.Request{Op: wire.Get, Path: model.GuestPath(path)}, nil, to)
	return err
}

// Mkdir makes a folder and those above it, or sets the mode of one that is there.
func (c *Client) Mkdir(ctx context.Context, path string, mode fs.FileMode) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Mkdir, Path: model.GuestPath(path), Mode: mode})
	return err
}

// Symlink makes path a link to target, in place of any file or link that is there.
func (c *Client) Symlink(ctx context.Context, path, target string) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Symlink, Path: model.GuestPath(path), Text: target})
	return err
}

// Remove deletes a path and all below it.
func (c *Client) Remove(ctx context.Context, path string) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Remove, Path: model.GuestPath(path)})
	return err
}

// List describes all that the extent covers. Every path that it returns is clean, absolute and covered.
func (c *Client) List(ctx context.Context, extent model.Extent) ([]model.Entry, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.List, Extent: extent})
	if err != nil {
		return nil, err
	}
	if err := checkListing(response.Entries, extent); err != nil {
		return nil, fmt.Errorf("the guest's list of files is unsound: %w", err)
	}
	return response.Entries, nil
}

func checkListing(entries []model.Entry, extent model.Extent) error {
	if len(entries) > wire.MaxEntries {
		return fmt.Errorf("it has more than %d entries", wire.MaxEntries)
	}
	previous, content := "", int64(0)
	for _, entry := range entries {
		switch {
		case !path.IsAbs(entry.Path) || path.Clean(entry.Path) != entry.Path || strings.ContainsRune(entry.Path, 0):
			return fmt.Errorf("%q is not a clean absolute path", entry.Path)
		case entry.Path <= previous:
			return fmt.Errorf("%q is out of order", entry.Path)
		case !extent.Covers(entry.Path):
			return fmt.Errorf("%q was not asked for", entry.Path)
		case !sound(entry):
			return fmt.Errorf("%q has an impossible kind, mode, size or hash", entry.Path)
		}
		if previous = entry.Path; entry.Hash != "" {
			content += entry.Size
		}
	}
	if content > wire.MaxListedBytes {
		return errors.New("its files are too large in all")
	}
	return nil
}

func sound(entry model.Entry) bool {
	if entry.Mode&^fs.ModePerm != 0 || entry.Size < 0 {
		return false
	}
	switch entry.Kind {
	case model.KindFile:
		return entry.Hash == "" || entry.Hash.Valid() && entry.Size <= model.MaxFileSize
	case model.KindDir, model.KindLink, model.KindSpecial:
		return entry.Hash == ""
	default:
		return false
	}
}
