//go:build unix

package model

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// guestTree makes a folder with all that an agent might leave behind.
func guestTree(t *testing.T) (dir string) {
	outer := t.TempDir()
	dir = filepath.Join(outer, "state")
	writeTree(t, outer, map[string]string{
		"secret": "the host's", "state/etc/motd": "the guest's", "state/home/user/huge": "", "state/home/user/caf\xe9": "latin",
		"state/home/user/docs/a.txt": "alpha", "state/home/user/docs/deep/b.txt": "beta", "state/home/user/docs-old": "",
	})
	home := filepath.Join(dir, Home)
	for name, target := range map[string]string{
		"absolute": "/etc/motd", "relative": "docs/a.txt", "deep": "docs/deep", "climb": "../../../../etc/motd", "via": "deep/../a.txt",
		"host": filepath.Join(outer, "secret"), "out": "../../../secret", "passwd": "/etc/passwd", "loop": "loop", "broken": "gone/../docs",
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(home, name)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(home, "pipe"), 0o644))
	require.NoError(t, os.Truncate(filepath.Join(home, "huge"), 50<<30))
	require.NoError(t, os.Chmod(filepath.Join(home, "docs/a.txt"), 0o750))
	return dir
}

func folderState(t testing.TB, dir string) *FolderState {
	state, err := OpenFolderState(dir)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, state.Close()) })
	return state
}

// snapshotOf captures a state, saves it and loads it again.
func snapshotOf(t *testing.T, state State, extent Extent) *Snapshot {
	store := OpenStore(t.TempDir())
	all, err := state.Entries("/")
	require.NoError(t, err)
	var files []Entry
	for _, entry := range all {
		if !extent.Covers(entry.Path) {
			continue
		}
		if files = append(files, entry); entry.Hash != "" {
			put(t, store, readState(t, state, entry.Path))
		}
	}
	h, err := NewSnapshot(store, "sandbox", extent, files).Save()
	require.NoError(t, err)
	snapshot, err := LoadSnapshot(store, h)
	require.NoError(t, err)
	return snapshot
}

func TestStateContract(t *testing.T) {
	folder := folderState(t, guestTree(t))
	digest, err := FilesDigest(folder)
	require.NoError(t, err)
	for name, state := range map[string]State{"folder": folder, "snapshot": snapshotOf(t, folder, Extent{Roots: []string{"/"}})} {
		t.Run(name, func(t *testing.T) {
			for path, want := range map[string]string{
				"~/docs/a.txt": "alpha", "docs/../docs/a.txt": "alpha", "~/relative": "alpha", "~/via": "alpha", "~/deep/b.txt": "beta",
				"~/absolute": "the guest's", "~/climb": "the guest's", "/../../etc/motd": "the guest's", "~/caf\xe9": "latin",
			} {
				assert.Equal(t, want, readState(t, state, path), path)
			}
			for path, want := range map[string]error{
				"~/none": ErrAbsent, "~/docs/a.txt/b": ErrAbsent, "~/host": ErrAbsent, "~/out": ErrAbsent, "~/passwd": ErrAbsent,
				"/../secret": ErrAbsent, "~/loop": ErrAbsent, "~/broken": ErrAbsent, "~/a\x00b": ErrAbsent,
				"~/pipe": ErrNotRegular, "~/docs": ErrNotRegular, "/": ErrNotRegular, "~/huge": ErrTooLarge,
			} {
				_, err := state.Open(path)
				assert.ErrorIs(t, err, want, path)
			}
			_, err := state.Stat("/home/user/none")
			assert.EqualError(t, err, "~/none does not exist")

			entry, err := state.Stat("~/relative")
			require.NoError(t, err)
			assert.Equal(t, Entry{Path: Home + "/docs/a.txt", Kind: KindFile, Mode: 0o750, Size: 5, Hash: HashOf([]byte("alpha"))}, entry)
			entry, err = state.Stat("~/huge")
			require.NoError(t, err)
			assert.EqualValues(t, 50<<30, entry.Size)
			assert.Empty(t, entry.Hash)

			assert.Equal(t, []string{"~/docs", "~/docs/a.txt", "~/docs/deep", "~/docs/deep/b.txt"}, listed(t, state, "~/docs"))
			assert.Equal(t, []string{"~/deep"}, listed(t, state, "~/deep"))
			_, err = state.Entries("~/none")
			assert.ErrorIs(t, err, ErrAbsent)

			found, err := FilesDigest(state)
			require.NoError(t, err)
			assert.Equal(t, digest, found)
			assert.Equal(t, "sandbox", state.Desktop())
		})
	}
}

func listed(t *testing.T, state State, dir string) []string {
	entries, err := state.Entries(dir)
	require.NoError(t, err)
	var paths []string
	for _, entry := range entries {
		paths = append(paths, ShortPath(entry.Path))
	}
	return paths
}

func TestReadOutsideTheExtentIsNotAnAbsence(t *testing.T) {
	state := snapshotOf(t, folderState(t, guestTree(t)), Extent{
		Roots: []string{Home, "/opt/none/a"}, Skip: []string{Home + "/docs/**"}, Keep: []string{Home + "/docs/deep/b.txt"},
	})
	for _, path := range []string{"/etc/motd", "/etc/none", "/home", "/opt/none", "~/absolute", "~/passwd", "~/docs/a.txt", "~/relative", "~/deep"} {
		_, err := state.Stat(path)
		assert.ErrorIs(t, err, ErrOutsideExtent, path)
		assert.NotErrorIs(t, err, ErrAbsent, path)
	}
	_, err := state.Entries("/home")
	assert.ErrorIs(t, err, ErrOutsideExtent)
	_, err = state.Stat("/opt/none/a")
	assert.ErrorIs(t, err, ErrAbsent)
	assert.Equal(t, "beta", readState(t, state, "~/deep/b.txt"))
}

func TestFolderStateSeesAChangedFile(t *testing.T) {
	dir := t.TempDir()
	state := folderState(t, dir)
	for _, text := range []string{"one", "three"} {
		writeTree(t, dir, map[string]string{"a": text})
		entry, err := state.Stat("/a")
		require.NoError(t, err)
		assert.Equal(t, HashOf([]byte(text)), entry.Hash)
	}
}

func TestLinksNeverLeadOutOfATask(t *testing.T) {
	for _, link := range []string{RunsDir, RunsDir + "/" + contentDir} {
		task, outside := t.TempDir(), t.TempDir()
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(task, link)), 0o755))
		require.NoError(t, os.Symlink(outside, filepath.Join(task, link)))
		_, err := OpenRuns(filepath.Join(task, RunsDir)).Store().PutBytes([]byte("a"))
		assert.Error(t, err, link)
		left, err := os.ReadDir(outside)
		require.NoError(t, err)
		assert.Empty(t, left, link)
	}
}

func TestUnusableAssetRefusesTheBuild(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(outside, []byte("the host's"), 0o644))
	link := func(target string) func(string) error {
		return func(name string) error { return os.Symlink(target, name) }
	}
	for name, create := range map[string]func(string) error{
		"outside": link(outside), "dangling": link("gone"), "runs": link("../../runs"), "checks": link("../../task.yaml"),
		"top": link("../.."), "itself": link("."), "pipe": func(name string) error { return syscall.Mkfifo(name, 0o644) },
	} {
		t.Run(name, func(t *testing.T) {
			pack := recordedTask(t)
			require.NoError(t, create(filepath.Join(pack.Path, "assets/tools/bad")))
			var problems Problems
			require.ErrorAs(t, WriteBundle(io.Discard, pack, BundleParts{}), &problems)
			assert.Equal(t, []string{"4 setup[1].copy.from"}, where(problems))
			assert.ErrorContains(t, problems, "assets/tools/bad")
		})
	}
}

func TestLinkedAssetIsBundledAsAFile(t *testing.T) {
	pack := recordedTask(t)
	require.NoError(t, os.Symlink("../a.txt", filepath.Join(pack.Path, "assets/tools/same")))
	assert.Equal(t, "alpha", readFS(t, openBytes(t, bundleOf(t, pack)).Files, "assets/tools/same"))
}

func TestAtomicWriteKeepsPermissions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, WriteFileAtomic(path, []byte("new")))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode())
	assert.Equal(t, "new", readFS(t, os.DirFS(filepath.Dir(path)), "a"))
}
