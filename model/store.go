package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
)

// ErrDamaged means that stored content is not what its hash says.
var ErrDamaged = errors.New("is damaged")

// Store keeps content once, by its hash, and checks it against that hash when it is first read.
// It is safe for concurrent use.
type Store struct {
	files    fs.FS
	dir      string  // inside files
	disk     *folder // files, when they can be written
	prepare  func() error
	verified sync.Map // of Hash
}

// OpenStore gives the store in dir, which is made by the first write.
func OpenStore(dir string) *Store {
	disk := folder{root: dir}
	return &Store{files: disk, dir: ".", disk: &disk, prepare: func() error { return nil }}
}

// name is where the content of a valid hash lies.
func (s *Store) name(h Hash) string { return path.Join(s.dir, string(h[:2]), string(h)) }

// Has reports whether the store holds the content.
func (s *Store) Has(h Hash) bool {
	if !h.Valid() {
		return false
	}
	info, err := fs.Stat(s.files, s.name(h))
	return err == nil && info.Mode().IsRegular()
}

// Open gives the content. The error is fs.ErrNotExist when the store lacks it.
func (s *Store) Open(h Hash) (Content, error) {
	if !h.Valid() {
		return nil, fmt.Errorf("%q is not a hash", h)
	}
	content, err := openContent(s.files, s.name(h))
	if err != nil {
		return nil, fmt.Errorf("stored content: %w", err)
	}
	if _, ok := s.verified.Load(h); ok {
		return content, nil
	}
	found, err := copyHashed(io.Discard, io.NewSectionReader(content, 0, MaxFileSize+1))
	if err == nil && found != h {
		err = ErrDamaged
	}
	if err != nil {
		_ = content.Close()
		return nil, fmt.Errorf("stored content %s %w", s.name(h), err)
	}
	s.verified.Store(h, true)
	return content, nil
}

// Read gives the whole content.
func (s *Store) Read(h Hash) ([]byte, error) {
	content, err := s.Open(h)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

// Put stores all that r gives, up to MaxFileSize.
func (s *Store) Put(r io.Reader) (h Hash, err error) {
	if s.disk == nil {
		return "", ErrReadOnly
	}
	if err := s.prepare(); err != nil {
		return "", err
	}
	err = s.disk.writeAtomic(s.dir, func(w io.Writer) (string, error) {
		if h, err = copyHashed(w, r); err != nil {
			return "", err
		}
		return s.name(h), nil
	})
	if err != nil {
		return "", fmt.Errorf("storing content: %w", err)
	}
	s.verified.Store(h, true)
	return h, nil
}

// PutBytes stores data, and writes nothing if it is already there and whole.
func (s *Store) PutBytes(data []byte) (Hash, error) {
	h := HashOf(data)
	if content, err := s.Open(h); err == nil {
		return h, content.Close()
	}
	return s.Put(bytes.NewReader(data))
}

// prune drops all content but keep, and what interrupted writes left behind.
func (s *Store) prune(keep map[Hash]bool) error {
	err := fs.WalkDir(s.files, s.dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		h := Hash(entry.Name())
		if unused := h.Valid() && name == s.name(h) && !keep[h]; !unused && !strings.HasPrefix(entry.Name(), tempPrefix) {
			return nil
		}
		return s.disk.change(func(root *os.Root) error { return root.Remove(s.disk.at(name)) })
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// openContent opens a regular file of a folder or a bundle, for reading at any offset.
func openContent(fsys fs.FS, name string) (Content, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	content, ok := file.(Content)
	switch {
	case err != nil:
	case !ok || !info.Mode().IsRegular():
		err = fmt.Errorf("%s is not a file", name)
	case info.Size() > MaxFileSize:
		err = fmt.Errorf("%s has %d bytes, and the limit is %d GiB", name, info.Size(), MaxFileSize>>30)
	default:
		return content, nil
	}
	_ = file.Close()
	return nil, err
}
