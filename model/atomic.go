package model

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// tempPrefix starts the name of a file that is still being written.
const tempPrefix = ".tmp-"

// WriteFileAtomic replaces the file at path, keeping its permissions. After a crash it holds the old content or the new.
// A link at path is replaced, not followed.
func WriteFileAtomic(path string, data []byte) error {
	return folder{root: filepath.Dir(path)}.writeFile(filepath.Base(path), data)
}

func (f folder) writeFile(name string, data []byte) error {
	return f.writeAtomic(path.Dir(name), func(w io.Writer) (string, error) {
		_, err := w.Write(data)
		return name, err
	})
}

// writeAtomic has fill write a temporary file in dir, and moves it to the name that fill returns.
func (f folder) writeAtomic(dir string, fill func(io.Writer) (string, error)) error {
	return f.change(func(root *os.Root) (err error) {
		if err := root.MkdirAll(f.at(dir), 0o755); err != nil {
			return err
		}
		temp := f.at(path.Join(dir, tempPrefix+rand.Text()))
		file, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return err
		}
		defer func() {
			if err != nil {
				_ = file.Close()
				_ = root.Remove(temp)
			}
		}()
		name, err := fill(file)
		if err != nil {
			return err
		}
		name = f.at(name)
		if err := errors.Join(keepMode(root, name, file), file.Sync(), file.Close()); err != nil {
			return err
		}
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		return root.Rename(temp, name)
	})
}

// keepMode gives file the permissions of the one that it will replace.
func keepMode(root *os.Root, name string, file *os.File) error {
	old, err := root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil || !old.Mode().IsRegular() {
		return err
	}
	return file.Chmod(old.Mode().Perm())
}
