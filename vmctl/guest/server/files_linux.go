package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"deskstudio/model"
)

// put writes beside the path and renames, so that a cut upload changes nothing and a pipe there is never opened.
func put(path string, mode fs.FileMode, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return cannot("write", path, err)
	}
	file, err := os.CreateTemp(filepath.Dir(path), partialPrefix)
	if err != nil {
		return cannot("write", path, err)
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Chmod(mode.Perm()), file.Close()); err == nil {
		err = syscall.Rename(file.Name(), path)
	}
	return cannot("write", path, err)
}

// partialPrefix starts the name of a file that is still being put, which listings leave out.
const partialPrefix = ".studio-partial-"

func get(path string, to io.Writer) error {
	file, _, err := openRegular(path)
	if err != nil {
		return err
	}
	defer file.Close()
	n, err := io.CopyBuffer(to, io.LimitReader(file, model.MaxFileSize+1), make([]byte, 128<<10))
	switch {
	case err != nil:
		return unreadable(path, err)
	case n > model.MaxFileSize:
		return fmt.Errorf("%s %w", model.ShortPath(path), model.ErrTooLarge)
	}
	return nil
}

// openRegular never blocks. It looks before it opens, since opening a pipe disturbs whoever is at its other end.
func openRegular(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err := checkRegular(path, info, err); err != nil {
		return nil, nil, err
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return nil, nil, unreadable(path, err)
	}
	info, err = file.Stat()
	if err := checkRegular(path, info, err); err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

func checkRegular(path string, info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return unreadable(path, err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s %w", model.ShortPath(path), model.ErrNotRegular)
	case info.Size() > model.MaxFileSize:
		return fmt.Errorf("%s %w", model.ShortPath(path), model.ErrTooLarge)
	}
	return nil
}

func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func unreadable(path string, err error) error {
	if absent(err) {
		return fmt.Errorf("%s %w", model.ShortPath(path), model.ErrAbsent)
	}
	return fmt.Errorf("%s %w: %w", model.ShortPath(path), model.ErrUnreadable, reason(err))
}

func cannot(verb, path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot %s %s: %w", verb, model.ShortPath(path), reason(err))
}

// reason drops the system call and temporary name from an error.
func reason(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

func mkdir(path string, mode fs.FileMode) error {
	err := os.MkdirAll(path, 0o755)
	if err != nil {
		return cannot("make", path, err)
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm() == mode.Perm() {
		return nil
	}
	return cannot("set the mode of", path, os.Chmod(path, mode.Perm()))
}

func symlink(path, target string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return cannot("link", path, err)
	}
	if err := syscall.Unlink(path); err != nil && !absent(err) {
		return cannot("link", path, err)
	}
	return cannot("link", path, os.Symlink(target, path))
}

func remove(path string) error {
	err := os.RemoveAll(path)
	if errors.Is(err, fs.ErrPermission) {
		// The user's own read-only folders are in the way.
		_ = filepath.WalkDir(path, func(dir string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.IsDir() {
				_ = os.Chmod(dir, 0o700)
			}
			return nil
		})
		err = os.RemoveAll(path)
	}
	if absent(err) {
		return nil
	}
	return cannot("remove", path, err)
}
