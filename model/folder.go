package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
)

// ErrReadOnly is the answer to a write into a bundle.
var ErrReadOnly = errors.New("a bundle cannot be changed")

// folder is the part sub of a host folder that may be a stranger's: no link leads out of root, and no pipe or device is
// opened. It holds nothing open, so it needs no closing and survives the folder being replaced.
type folder struct {
	root string
	sub  string
}

func (f folder) at(name string) string { return path.Join(".", f.sub, name) }

func (f folder) below(name string) folder { return folder{root: f.root, sub: f.at(name)} }

// inFolder calls do with the folder's root and name's place in it.
func inFolder[T any](f folder, name string, do func(root *os.Root, name string) (T, error)) (T, error) {
	var none T
	if !fs.ValidPath(name) {
		return none, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return none, err
	}
	defer root.Close()
	return do(root, f.at(name))
}

// change calls do with the folder's root, which it makes if need be.
func (f folder) change(do func(*os.Root) error) error {
	if err := os.MkdirAll(f.root, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(f.root)
	if err != nil {
		return err
	}
	defer root.Close()
	return do(root)
}

func (f folder) Open(name string) (fs.File, error) {
	return inFolder(f, name, func(root *os.Root, name string) (fs.File, error) {
		info, err := root.Stat(name)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() && !info.IsDir() {
			return nil, fmt.Errorf("%s %w", name, ErrNotRegular)
		}
		return root.FS().Open(name)
	})
}

func (f folder) Stat(name string) (fs.FileInfo, error) { return inFolder(f, name, (*os.Root).Stat) }

func (f folder) Lstat(name string) (fs.FileInfo, error) { return inFolder(f, name, (*os.Root).Lstat) }

func (f folder) ReadLink(name string) (string, error) { return inFolder(f, name, (*os.Root).Readlink) }

// readLimited reads a file of at most limit bytes.
func readLimited(fsys fs.FS, name string, limit int64) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s %w", name, ErrNotRegular)
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("%s %w: it has %d bytes, and the limit is %d MiB", name, ErrTooLarge, info.Size(), limit>>20)
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
