package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGuestPaths(t *testing.T) {
	for path, want := range map[string]string{"~": Home, "": Home, "~/a/": Home + "/a", "a/../b": Home + "/b", "~a": Home + "/~a", "//a/../..": "/"} {
		assert.Equal(t, want, GuestPath(path), path)
	}
	for path, want := range map[string]string{Home: "~", Home + "/a": "~/a", Home + "s/a": Home + "s/a"} {
		assert.Equal(t, want, ShortPath(path))
	}
}

func TestExtent(t *testing.T) {
	extent := Extent{
		Roots: []string{Home, "/etc/app"}, Skip: []string{Home + "/.cache/**", "**/*.lock", Home + "/.config/*/Cache"},
		Keep: []string{Home + "/.cache/app/kept"}, Never: []string{"**/Cookies"},
	}
	for path, want := range map[string][2]bool{ // covered, skipped
		"~": {true, false}, "~/.cached": {true, false}, "/etc/app/a": {true, false}, "~/.cache/app/kept/a": {true, false},
		"/": {false, false}, "/etc": {false, false}, "~/.cache": {false, false}, "~/.cache/app": {false, false},
		"/etc/apple": {false, true}, "~/.cache/other": {false, true}, "~/a/b.lock": {false, true}, "~/.config/a/Cache": {false, true},
		"~/.config/a/Cache/b": {false, true}, "~/.cache/app/kept/Cookies": {false, true},
	} {
		assert.Equal(t, want, [2]bool{extent.Covers(path), extent.Skips(path)}, path)
	}
}

func TestSavedStateDoesNotDependOnOrder(t *testing.T) {
	store := OpenStore(t.TempDir())
	roots, files := []string{"/a", "/b"}, []Entry{{Path: "/a", Kind: KindDir}, {Path: "/b", Kind: KindLink, Link: `"a"`}}
	save := func() Hash {
		state := NewSnapshot(store, "sandbox", Extent{Roots: roots}, files)
		for _, root := range roots {
			state.SetReading(ReadingKey{ReadingLive, root}, Reading{Stdout: []byte("\xff" + root), Code: 1})
		}
		h, err := state.Save()
		require.NoError(t, err)
		return h
	}
	first := save()
	slices.Reverse(roots)
	slices.Reverse(files)
	assert.Equal(t, first, save())

	state, err := LoadSnapshot(store, first)
	require.NoError(t, err)
	assert.ElementsMatch(t, files, state.Files)
	reading, _ := state.Reading(ReadingKey{ReadingLive, "/b"})
	assert.Equal(t, Reading{Stdout: []byte("\xff/b"), Code: 1}, reading)
}

func TestBadStateIsRefused(t *testing.T) {
	store := OpenStore(t.TempDir())
	for text, want := range map[string]string{
		`{"format": 2, "files": 3}`:                                                "update Desk Studio",
		`{"format": 1, "files": [{"path": "/a/../../b", "kind": "file"}]}`:         "not a clean absolute path",
		`{"format": 1, "files": [{"path": "/a", "kind": "file", "hash": "../x"}]}`: "not a hash",
	} {
		_, err := LoadSnapshot(store, put(t, store, text))
		assert.ErrorContains(t, err, want)
	}
}

func TestLostContentIsNotAnAbsence(t *testing.T) {
	files := []Entry{{Path: "/a", Kind: KindFile, Hash: HashOf(nil)}}
	_, err := NewSnapshot(OpenStore(t.TempDir()), "", Extent{Roots: []string{"/"}}, files).Open("/a")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.NotErrorIs(t, err, ErrAbsent)
}

func TestDiffEntries(t *testing.T) {
	changed, removed := DiffEntries(
		[]Entry{{Path: "/same"}, {Path: "/mode"}, {Path: "/gone"}},
		[]Entry{{Path: "/same"}, {Path: "/new"}, {Path: "/mode", Mode: 0o755}},
	)
	assert.Equal(t, []Entry{{Path: "/mode", Mode: 0o755}, {Path: "/new"}}, changed)
	assert.Equal(t, []Entry{{Path: "/gone"}}, removed)
}

func TestStore(t *testing.T) {
	dir := t.TempDir()
	store := OpenStore(dir)
	_, err := store.Put(iotest.ErrReader(errors.New("cut off")))
	assert.ErrorContains(t, err, "cut off")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)

	h, err := store.Put(strings.NewReader("alpha"))
	require.NoError(t, err)
	assert.True(t, store.Has(h))
	for _, bad := range []Hash{"", "a", "../" + h[3:], Hash(strings.ToUpper(string(h)))} {
		assert.False(t, store.Has(bad))
		_, err := store.Read(bad)
		assert.ErrorContains(t, err, "is not a hash")
	}

	writeTree(t, dir, map[string]string{store.name(h): "alphA"})
	store = OpenStore(dir)
	_, err = store.Read(h)
	assert.ErrorIs(t, err, ErrDamaged)
	data, err := store.Read(put(t, store, "alpha"))
	require.NoError(t, err)
	assert.Equal(t, "alpha", string(data), "storing it again repairs it")
}

func BenchmarkSnapshotOf100000Files(b *testing.B) {
	store, extent := OpenStore(b.TempDir()), Extent{Roots: []string{Home}, Skip: []string{Home + "/.cache/**", "**/*.lock"}}
	files := make([]Entry, 100_000)
	for i := range files {
		path := fmt.Sprintf("%s/%d/%d.txt", Home, i%300, i)
		files[i] = Entry{Path: path, Kind: KindFile, Mode: 0o644, Size: 1, Hash: HashOf([]byte(path))}
	}
	state := NewSnapshot(store, "sandbox", extent, files)
	h, err := state.Save()
	require.NoError(b, err)
	for name, work := range map[string]func() (any, error){
		"save": func() (any, error) { return NewSnapshot(store, "sandbox", extent, files).Save() },
		"load": func() (any, error) { return LoadSnapshot(store, h) },
		"stat": func() (any, error) { return state.Stat("~/7/7.txt") },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := work()
				require.NoError(b, err)
			}
		})
	}
}

func BenchmarkFolderOf100000Files(b *testing.B) {
	dir, files := b.TempDir(), map[string]string{}
	for i := range 100_000 {
		files[fmt.Sprintf("%s/%d/%d.txt", Home, i%300, i)] = ""
	}
	writeTree(b, dir, files)
	for b.Loop() {
		state, err := OpenFolderState(dir)
		require.NoError(b, err)
		_, err = FilesDigest(state)
		require.NoError(b, errors.Join(err, state.Close()))
	}
}
