package cache

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const megabyte = 1 << 20

func newWork(t *testing.T, c Cache) *Work {
	t.Helper()
	work, err := c.NewWork()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, work.Close()) })
	return work
}

// add makes an entry of one megabyte, last used so many hours ago.
func add(t *testing.T, c Cache, shelf Shelf, id string, hours time.Duration) {
	t.Helper()
	work, content := newWork(t, c), make([]byte, megabyte)
	_, _ = rand.Read(content)
	require.NoError(t, os.WriteFile(work.Path("data"), content, 0o600))
	require.NoError(t, work.Commit(shelf, id, id, "about "+id, "data"))
	require.NoError(t, os.Chtimes(filepath.Join(c.path(shelf, id), manifestFile), time.Time{}, time.Now().Add(-hours*time.Hour)))
}

func ids(c Cache) (all []string) {
	for _, entry := range c.List() {
		all = append(all, entry.ID)
	}
	return all
}

func TestTrimDropsWhatWasUsedLongestAgoAndNobodysWork(t *testing.T) {
	c := Cache{Dir: t.TempDir(), Limit: 4*megabyte + megabyte/2}
	add(t, c, Named, "named", 9)
	add(t, c, Images, "current", 8)
	add(t, c, Saved, "used again", 7)
	add(t, c, Images, "old image", 6)
	add(t, c, Saved, "old", 5)
	add(t, c, Saved, "new", 4)
	require.NoError(t, c.SetCurrent("current"))
	_, err := newWork(t, c).Borrow(Saved, "used again", new(string))
	require.NoError(t, err)

	require.NoError(t, c.Trim("new"))
	assert.Equal(t, []string{"current", "named", "used again", "new"}, ids(c))
	c.Limit = 0
	require.NoError(t, c.Trim("new"))
	assert.Equal(t, []string{"current", "named", "new"}, ids(c))
}

func TestBorrowedFilesOutlastClearingAndAreCountedOnce(t *testing.T) {
	c := Cache{Dir: t.TempDir()}
	add(t, c, Images, "image", 0)
	work, about := newWork(t, c), ""
	_, err := work.Borrow(Images, "image", &about)
	require.NoError(t, err)
	assert.Equal(t, "about image", about)
	require.NoError(t, work.Commit(Named, "named", "named", "", "data"))
	assert.InDelta(t, megabyte, Total(c.List()), megabyte/4)

	require.NoError(t, c.Clear(Images, Saved))
	assert.Equal(t, []string{"named"}, ids(c))
	assert.FileExists(t, work.Path("data"))
	_, err = c.Find(Images, "image", &about)
	assert.ErrorIs(t, err, ErrAbsent)
	_, err = c.Find(Named, "named", &about)
	assert.NoError(t, err)
}

func TestDamageShows(t *testing.T) {
	for name, damage := range map[string]func(dir string) error{
		"a file is gone":      func(dir string) error { return os.Remove(filepath.Join(dir, "data")) },
		"a file was written":  func(dir string) error { return os.Chtimes(filepath.Join(dir, "data"), time.Time{}, time.Now()) },
		"the manifest is cut": func(dir string) error { return os.Truncate(filepath.Join(dir, manifestFile), 9) },
	} {
		c := Cache{Dir: t.TempDir()}
		add(t, c, Saved, "one", 0)
		require.NoError(t, damage(c.path(Saved, "one")))
		_, err := c.Find(Saved, "one", new(string))
		assert.ErrorIs(t, err, ErrDamaged, name)
		add(t, c, Saved, "one", 0)
		_, err = c.Find(Saved, "one", new(string))
		assert.NoError(t, err, name)
	}
}
