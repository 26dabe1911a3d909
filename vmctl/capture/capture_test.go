package capture_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/capture"
	"deskstudio/vmctl/desktoptest"
)

var home = model.Extent{Roots: []string{model.Home}}

func fresh(t *testing.T) vmctl.Guest {
	return desktoptest.Start(t, vmctl.Spec{FilesOnly: true}).Guest()
}

// meddler runs before each fetch.
type meddler struct {
	vmctl.Guest
	before func(path string)
}

func (m meddler) Get(ctx context.Context, path string, to io.Writer) error {
	m.before(path)
	return m.Guest.Get(ctx, path, to)
}

func TestRestoreGivesBackWhatWasCaptured(t *testing.T) {
	g, store := fresh(t), model.OpenStore(t.TempDir())
	desktoptest.Shell(t, g, `mkdir -p a/closed/deep /tmp/w && echo 1 > a/closed/deep/x && chmod 500 a/closed && echo 2 > /tmp/w/y &&
		echo 3 > tool && chmod 750 tool && ln -s /etc/passwd link && rmdir Music Videos && echo 4 > Videos`)
	extent := model.Extent{Roots: []string{model.Home, "/tmp/w", "/etc/os-release", "/etc/fonts"}}
	state, err := capture.State(t.Context(), g, store, "sandbox", extent)
	require.NoError(t, err)
	assert.Equal(t, "sandbox", state.Desktop())

	other := fresh(t)
	require.NoError(t, capture.Restore(t.Context(), other, state))
	restored, err := other.List(t.Context(), extent)
	require.NoError(t, err)
	assert.Equal(t, state.Files, restored)
}

func TestContentThatWasNotKeptCannotBeReadAfterRestore(t *testing.T) {
	g := fresh(t)
	desktoptest.Shell(t, g, "mkfifo pipe && truncate -s 50G sparse")
	state, err := capture.State(t.Context(), g, model.OpenStore(t.TempDir()), "sandbox", home)
	require.NoError(t, err)
	other := fresh(t)
	require.NoError(t, capture.Restore(t.Context(), other, state))
	assert.Equal(t, "53687091200\n", desktoptest.Shell(t, other, "test -p pipe && ! cat pipe && ! head -c 1 sparse && stat -c %s sparse"))
}

func TestRestoreOfAFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"home/user/a", "etc/app.conf", "srv/data/b"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(name+"\n"), 0o644))
	}
	state, err := model.OpenFolderState(dir)
	require.NoError(t, err)
	defer state.Close()
	g := fresh(t)
	require.NoError(t, capture.Restore(t.Context(), g, state))
	assert.Equal(t, "a\netc/app.conf\nsrv/data/b\n", desktoptest.Shell(t, g, "ls; cat /etc/app.conf /srv/data/b"))
}

func TestOnlyNewContentIsFetched(t *testing.T) {
	var fetches atomic.Int32
	g, store := meddler{fresh(t), func(string) { fetches.Add(1) }}, model.OpenStore(t.TempDir())
	for _, line := range []string{"echo 1 > a", "cp a b; echo 2 > c"} {
		desktoptest.Shell(t, g, line)
		_, err := capture.State(t.Context(), g, store, "sandbox", home)
		require.NoError(t, err)
		assert.EqualValues(t, 1, fetches.Swap(0), line)
	}
}

func TestFilesThatChangeUnderTheCapture(t *testing.T) {
	inner := fresh(t)
	desktoptest.Shell(t, inner, "echo 1 > log; echo 2 > saving")
	g := meddler{inner, func(string) {
		_, _ = inner.Run(t.Context(), vmctl.Command{Line: "echo more >> log; mv saving saved"})
	}}
	state, err := capture.State(t.Context(), g, model.OpenStore(t.TempDir()), "sandbox", home)
	require.NoError(t, err)
	_, err = state.Stat("~/saving")
	assert.ErrorIs(t, err, model.ErrAbsent)
	for _, path := range []string{"~/log", "~/saved"} {
		entry, err := state.Stat(path)
		require.NoError(t, err)
		content, err := state.Open(path)
		require.NoError(t, err)
		data, err := io.ReadAll(content)
		require.NoError(t, err)
		require.NoError(t, content.Close())
		assert.EqualValues(t, len(data), entry.Size, path)
	}
}

func TestAStoreThatCannotBeWrittenFailsTheCapture(t *testing.T) {
	g, blocked := fresh(t), filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(blocked, nil, 0o644))
	desktoptest.Shell(t, g, "head -c 20M /dev/zero > a")
	_, err := capture.State(t.Context(), g, model.OpenStore(blocked), "sandbox", home)
	assert.ErrorContains(t, err, "storing content")
}
