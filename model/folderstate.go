package model

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"sync"
	"syscall"
	"time"
)

// FolderDesktop is the kind of desktop on which a folder's readings are taken.
const FolderDesktop = "sandbox"

// FolderState is a host folder that stands for the guest's /. It covers everything and has no readings.
// A file is hashed when it is first asked about, and again only if its size or time has changed.
type FolderState struct {
	root   *os.Root
	hashes sync.Map // guest path to folderHash
}

type folderHash struct {
	size     int64
	modified time.Time
	hash     Hash
}

// OpenFolderState opens dir as a state.
func OpenFolderState(dir string) (*FolderState, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: a state is a folder that stands for the guest's /", dir)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("opening the state: %w", err)
	}
	return &FolderState{root: root}, nil
}

// Close releases the folder.
func (s *FolderState) Close() error { return s.root.Close() }

// Desktop implements State.
func (s *FolderState) Desktop() string { return FolderDesktop }

// Reading implements State.
func (s *FolderState) Reading(ReadingKey) (Reading, bool) { return Reading{}, false }

// Stat implements State. The entry's path is the one that links led to.
func (s *FolderState) Stat(path string) (Entry, error) { return s.find(path, true) }

// Open implements State.
func (s *FolderState) Open(path string) (Content, error) {
	entry, err := s.Stat(path)
	if err != nil {
		return nil, err
	}
	if err := entry.whyNoContent(); err != nil {
		return nil, pathError(path, err)
	}
	file, err := s.root.Open("." + entry.Path)
	if err != nil {
		return nil, pathError(path, guestError(err))
	}
	return file, nil
}

// Entries implements State. A folder that cannot be read is listed as empty.
func (s *FolderState) Entries(dir string) ([]Entry, error) {
	top, err := s.find(dir, false)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	if top.Path != "/" {
		entries = append(entries, top)
	}
	if top.Kind == KindDir {
		if err := s.list(s.root, "."+top.Path, top.Path, &entries); err != nil {
			return nil, pathError(dir, err)
		}
	}
	slices.SortFunc(entries, byPath)
	return entries, nil
}

// list adds all below the folder that is name in parent and dir in the guest.
func (s *FolderState) list(parent *os.Root, name, dir string, entries *[]Entry) error {
	root, err := parent.OpenRoot(name)
	if err != nil {
		return hostFault(guestError(err))
	}
	defer root.Close()
	children, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return hostFault(guestError(err))
	}
	for _, child := range children {
		entry, err := s.describe(root, child.Name(), path.Join(dir, child.Name()))
		if err == nil {
			*entries = append(*entries, entry)
			if entry.Kind == KindDir {
				err = s.list(root, child.Name(), entry.Path, entries)
			}
		}
		if err := hostFault(err); err != nil {
			return err
		}
	}
	return nil
}

func (s *FolderState) find(path string, follow bool) (Entry, error) {
	lstat := func(path string) (Entry, error) { return s.describe(s.root, path[1:], path) }
	entry, err := resolve(lstat, GuestPath(path), follow)
	if err != nil {
		return Entry{}, pathError(path, err)
	}
	return entry, nil
}

// describe gives the entry for what is name in root and path in the guest.
func (s *FolderState) describe(root *os.Root, name, path string) (Entry, error) {
	info, err := root.Lstat(name)
	if err != nil {
		return Entry{}, guestError(err)
	}
	entry := Entry{Path: path, Kind: KindSpecial, Mode: info.Mode().Perm()}
	switch info.Mode().Type() {
	case fs.ModeDir:
		entry.Kind = KindDir
	case fs.ModeSymlink:
		entry.Kind = KindLink
		entry.Link, err = root.Readlink(name)
	case 0:
		entry.Kind, entry.Size = KindFile, info.Size()
		entry.Hash, err = s.hash(root, name, path, info)
	}
	if err != nil {
		return Entry{}, guestError(err)
	}
	return entry, nil
}

// hash is empty for a file that is too large or may not be read.
func (s *FolderState) hash(root *os.Root, name, path string, info fs.FileInfo) (Hash, error) {
	if info.Size() > MaxFileSize {
		return "", nil
	}
	if value, ok := s.hashes.Load(path); ok {
		if known := value.(folderHash); known.size == info.Size() && known.modified.Equal(info.ModTime()) {
			return known.hash, nil
		}
	}
	file, err := root.Open(name)
	if err != nil {
		return "", hostFault(guestError(err))
	}
	defer file.Close()
	h, err := copyHashed(io.Discard, file)
	if err == nil {
		s.hashes.Store(path, folderHash{size: info.Size(), modified: info.ModTime(), hash: h})
	}
	return h, err
}

// guestError turns the host's error into what the guest would say of the path.
func guestError(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.EINVAL):
		return ErrAbsent
	case errors.Is(err, fs.ErrPermission):
		return ErrUnreadable
	default:
		return fmt.Errorf("could not be examined: %w", err)
	}
}

// hostFault drops the errors that a listing goes on after.
func hostFault(err error) error {
	if errors.Is(err, ErrAbsent) || errors.Is(err, ErrUnreadable) {
		return nil
	}
	return err
}
