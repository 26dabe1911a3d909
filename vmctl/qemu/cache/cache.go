// Package cache keeps virtual machines' images and snapshots on disk. An entry is a folder of files that never
// change. Whoever uses one hard-links its files into a work folder, so removing an entry harms nothing that runs,
// and entries share their common files. It may import model.
package cache

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

const defaultLimit = 20 << 30

// Shelf is a kind of entry.
type Shelf string

// The shelves.
const (
	Images Shelf = "images"
	Saved  Shelf = "saved" // snapshots that the studio takes to save time, and can take again
	Named  Shelf = "named" // snapshots that an author took
)

// Cache is one folder, which any number of processes may share.
type Cache struct {
	Dir   string
	Limit int64 // bytes; see Trim
}

// Default is the user's cache, as STUDIO_CACHE and STUDIO_CACHE_GB may set it.
func Default() (Cache, error) {
	c := Cache{Limit: defaultLimit}
	if text := os.Getenv("STUDIO_CACHE_GB"); text != "" {
		gigabytes, err := strconv.ParseUint(text, 10, 20)
		if err != nil {
			return c, fmt.Errorf("STUDIO_CACHE_GB must be a whole number, and is %q", text)
		}
		c.Limit = int64(gigabytes) << 30
	}
	dir, err := os.UserCacheDir()
	if chosen := os.Getenv("STUDIO_CACHE"); chosen != "" {
		dir, err = filepath.Abs(chosen)
	}
	c.Dir = filepath.Join(dir, "desk-studio", "vm") // always a folder of its own, since it deletes what it finds there
	return c, err
}

func (c Cache) path(shelf Shelf, id string) string { return filepath.Join(c.Dir, string(shelf), id) }

// Lock waits until no one else holds the lock of that name, so that slow work is done once.
func (c Cache) Lock(ctx context.Context, name string) (unlock func(), err error) {
	dir := filepath.Join(c.Dir, "locks")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, name))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// exclusively runs a short change of the folders that no other process may see half done.
func (c Cache) exclusively(change func() error) error {
	unlock, err := c.Lock(context.Background(), "cache")
	if err != nil {
		return err
	}
	defer unlock()
	return change()
}

// nearlyFull is the free space below which a failure is put down to the disk.
const nearlyFull = 64 << 20

// ErrFull is wrapped by a failure that came from the cache's disk being full.
var ErrFull = errors.New("the disk is full")

// Explain names a full disk as the cause of a failure, where it is. It must be called before the work is removed.
func (c Cache) Explain(err error) error {
	if err == nil || errors.Is(err, ErrFull) || freeSpace(c.Dir) > nearlyFull {
		return err
	}
	return fmt.Errorf("%w under %s; make room, run `studio cache clear`, or set STUDIO_CACHE (%w)", ErrFull, c.Dir, err)
}
