package cache

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const workShelf Shelf = "work"

// ownerFile is locked for as long as a work folder is in use.
const ownerFile = ".owner"

// Work is a private folder in the cache. One that a killed process left is removed when the next is made.
type Work struct {
	Dir   string
	cache Cache
	owner *flock.Flock
}

// NewWork makes an empty work folder.
func (c Cache) NewWork() (*Work, error) {
	w := &Work{cache: c}
	err := c.exclusively(func() (err error) {
		c.sweep()
		if err := os.MkdirAll(c.path(workShelf, ""), 0o700); err != nil {
			return err
		}
		if w.Dir, err = os.MkdirTemp(c.path(workShelf, ""), ""); err != nil {
			return err
		}
		w.owner = flock.New(w.Path(ownerFile))
		return w.owner.Lock()
	})
	return w, c.Explain(err)
}

func (c Cache) sweep() {
	folders, _ := os.ReadDir(c.path(workShelf, ""))
	for _, folder := range folders {
		dir := c.path(workShelf, folder.Name())
		owner := flock.New(filepath.Join(dir, ownerFile))
		if abandoned, _ := owner.TryLock(); abandoned {
			_ = os.RemoveAll(dir) // the next sweep tries again
			_ = owner.Unlock()
		}
	}
}

// Path is where a file of the folder lies.
func (w *Work) Path(name string) string { return filepath.Join(w.Dir, name) }

// Link gives the folder files of another that no longer change.
func (w *Work) Link(from *Work, names ...string) error {
	for _, name := range names {
		if err := os.Link(from.Path(name), w.Path(name)); err != nil {
			return err
		}
	}
	return nil
}

// Copy gives the folder a file of its own with the content of another.
func (w *Work) Copy(source, name string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.Create(w.Path(name))
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// Close removes the folder.
func (w *Work) Close() error {
	return errors.Join(w.cache.exclusively(func() error { return os.RemoveAll(w.Dir) }), w.owner.Unlock())
}
