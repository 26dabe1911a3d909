package cache

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"deskstudio/model"
)

const (
	manifestFile = "entry.json"
	format       = 1
)

// sealed is the modification time of every file of an entry, so that any later write shows.
var sealed = time.Unix(1_600_000_000, 0)

// The reasons that an entry cannot be used.
var (
	ErrAbsent  = errors.New("is not in the cache")
	ErrDamaged = errors.New("is damaged")
)

// Entry describes what is kept under one id.
type Entry struct {
	Format int              `json:"format"`
	Label  string           `json:"label"` // for people
	Made   time.Time        `json:"made"`
	Files  map[string]int64 `json:"files"` // their sizes
	About  json.RawMessage  `json:"about"` // its maker's own

	Shelf Shelf     `json:"-"`
	ID    string    `json:"-"`
	Used  time.Time `json:"-"`
	Bytes int64     `json:"-"` // on disk, less the files that an entry listed before it has too
}

// Commit makes an entry of the named files, in place of any that has the id. They must not be written again.
func (w *Work) Commit(shelf Shelf, id, label string, about any, names ...string) (err error) {
	entry := Entry{Format: format, Label: label, Made: time.Now(), Files: map[string]int64{}}
	if entry.About, err = json.Marshal(about); err != nil {
		return err
	}
	draft := &Work{Dir: w.Path("draft-" + string(shelf))}
	if err := errors.Join(os.Mkdir(draft.Dir, 0o700), draft.Link(w, names...)); err != nil {
		return err
	}
	for _, name := range names {
		if entry.Files[name], err = seal(draft.Path(name)); err != nil {
			return err
		}
	}
	manifest, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if err := model.WriteFileAtomic(draft.Path(manifestFile), manifest); err != nil {
		return err
	}
	return w.cache.exclusively(func() error {
		place := w.cache.path(shelf, id)
		if err := errors.Join(os.MkdirAll(filepath.Dir(place), 0o700), remove(place)); err != nil {
			return err
		}
		return os.Rename(draft.Dir, place)
	})
}

func seal(path string) (size int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), errors.Join(file.Sync(), file.Chmod(0o400), os.Chtimes(path, sealed, sealed))
}

// Find describes an entry that is whole, and decodes what its maker said about it.
func (c Cache) Find(shelf Shelf, id string, about any) (Entry, error) {
	entry, err := c.read(shelf, id)
	if err != nil {
		return entry, err
	}
	for name, size := range entry.Files {
		switch info, err := os.Stat(filepath.Join(c.path(shelf, id), name)); {
		case err != nil:
			return entry, fmt.Errorf("%w: %w", ErrDamaged, err)
		case info.Size() != size || !info.ModTime().Equal(sealed):
			return entry, fmt.Errorf("%w: %s has been changed since it was made", ErrDamaged, filepath.Join(c.path(shelf, id), name))
		}
	}
	return entry, json.Unmarshal(entry.About, about)
}

func (c Cache) read(shelf Shelf, id string) (Entry, error) {
	entry := Entry{Shelf: shelf, ID: id}
	path := filepath.Join(c.path(shelf, id), manifestFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return entry, ErrAbsent
	} else if err != nil {
		return entry, err
	}
	if err := json.Unmarshal(data, &entry); err != nil {
		return entry, fmt.Errorf("%w: %s: %w", ErrDamaged, path, err)
	}
	if entry.Format > format {
		return entry, errors.New("was made by a newer studio; use that, or run `studio cache clear`")
	}
	if info, err := os.Stat(path); err == nil {
		entry.Used = info.ModTime()
	}
	return entry, nil
}

// Borrow is Find, and links the entry's files into the work folder.
func (w *Work) Borrow(shelf Shelf, id string, about any) (entry Entry, err error) {
	err = w.cache.exclusively(func() error {
		if entry, err = w.cache.Find(shelf, id, about); err != nil {
			return err
		}
		source := &Work{Dir: w.cache.path(shelf, id)}
		for name := range entry.Files {
			if err := w.Link(source, name); err != nil {
				return err
			}
		}
		return w.cache.Touch(shelf, id)
	})
	return entry, err
}

// Touch notes that an entry is in use, so that Trim takes others first.
func (c Cache) Touch(shelf Shelf, id string) error {
	return os.Chtimes(filepath.Join(c.path(shelf, id), manifestFile), time.Time{}, time.Now())
}

// Remove deletes an entry. One that is absent is no error.
func (c Cache) Remove(shelf Shelf, id string) error {
	return c.exclusively(func() error { return remove(c.path(shelf, id)) })
}

// remove takes the manifest first, so that what an interruption leaves is absent, not damaged.
func remove(dir string) error {
	return errors.Join(os.RemoveAll(filepath.Join(dir, manifestFile)), os.RemoveAll(dir))
}
