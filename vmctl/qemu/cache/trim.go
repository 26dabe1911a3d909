package cache

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"deskstudio/model"
)

const currentFile = "current"

// Current is the id of the image that desktops start from, or empty.
func (c Cache) Current() string {
	id, _ := os.ReadFile(filepath.Join(c.Dir, currentFile))
	return string(id)
}

// SetCurrent chooses that image.
func (c Cache) SetCurrent(id string) error {
	return model.WriteFileAtomic(filepath.Join(c.Dir, currentFile), []byte(id))
}

// List describes every entry, damaged ones too: images, named snapshots, then saved ones, each the last used first.
func (c Cache) List() []Entry {
	var all []Entry
	seen := map[uint64]bool{}
	for _, shelf := range []Shelf{Images, Named, Saved} {
		folders, _ := os.ReadDir(c.path(shelf, ""))
		entries := make([]Entry, len(folders))
		for i, folder := range folders {
			entries[i], _ = c.read(shelf, folder.Name())
		}
		slices.SortFunc(entries, func(a, b Entry) int { return b.Used.Compare(a.Used) })
		for _, entry := range entries {
			files, _ := os.ReadDir(c.path(shelf, entry.ID))
			for _, file := range files {
				if id, bytes := footprint(filepath.Join(c.path(shelf, entry.ID), file.Name())); !seen[id] {
					seen[id], entry.Bytes = true, entry.Bytes+bytes
				}
			}
			all = append(all, entry)
		}
	}
	return all
}

// Total is the disk that the entries of one listing take.
func Total(entries []Entry) (bytes int64) {
	for _, entry := range entries {
		bytes += entry.Bytes
	}
	return bytes
}

// Trim removes what was used longest ago until the cache is within its limit. It never removes a named snapshot,
// the current image, or the entry with the given id, which is about to be used.
func (c Cache) Trim(keep string) error {
	for {
		entries, current := c.List(), c.Current()
		total := Total(entries)
		entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Shelf == Named || e.ID == current || e.ID == keep })
		if total <= c.Limit || len(entries) == 0 {
			return nil
		}
		oldest := slices.MinFunc(entries, func(a, b Entry) int { return a.Used.Compare(b.Used) })
		if err := c.Remove(oldest.Shelf, oldest.ID); err != nil {
			return err
		}
	}
}

// Clear empties the shelves, and removes what killed processes left. Running desktops carry on.
func (c Cache) Clear(shelves ...Shelf) error {
	return c.exclusively(func() (err error) {
		c.sweep()
		for _, entry := range c.List() {
			if slices.Contains(shelves, entry.Shelf) {
				err = errors.Join(err, remove(c.path(entry.Shelf, entry.ID)))
			}
		}
		return err
	})
}
