// Package files is the handling of host files that the packages of workspace share. It imports none of ours.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CreateFolder fills a hidden draft and renames it, so that a crash never leaves half a folder under the real name.
func CreateFolder(dir string, fill func(draft string) error) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 || (err != nil && !errors.Is(err, fs.ErrNotExist)) {
		return fmt.Errorf("%s already exists", dir)
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), ".draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	draft := filepath.Join(scratch, "new")
	if err := fill(draft); err != nil {
		return err
	}
	if _, err := os.Stat(dir); err != nil {
		return os.Rename(draft, dir)
	}
	// The folder is there and empty, and may be a shell's working folder, so it is kept.
	entries, err := os.ReadDir(draft)
	for _, entry := range entries {
		err = errors.Join(err, os.Rename(filepath.Join(draft, entry.Name()), filepath.Join(dir, entry.Name())))
	}
	return err
}

// FreeName is the first of stem+ext, stem-2+ext, stem-3+ext and so on that is not taken.
func FreeName(stem, ext string, taken func(string) bool) string {
	name := stem + ext
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return name
}

// Exists reports whether anything is at the path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
