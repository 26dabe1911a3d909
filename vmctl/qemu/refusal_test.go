package qemu_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

func refusal(t *testing.T, opts qemu.Options) error {
	t.Helper()
	if opts.Cache.Dir == "" {
		opts.Cache.Dir = t.TempDir()
	}
	_, err := qemu.New(opts).Start(t.Context(), vmctl.Spec{})
	return err
}

func TestABuiltImageThatIsMissingOrDamagedIsNamed(t *testing.T) {
	store := cache.Cache{Dir: t.TempDir()}
	assert.ErrorContains(t, refusal(t, qemu.Options{Cache: store}), "there is no image to boot; make one with `studio image build")

	work, err := store.NewWork()
	require.NoError(t, err)
	defer work.Close()
	require.NoError(t, os.WriteFile(work.Path(image.Disk), []byte("a disk"), 0o600))
	require.NoError(t, work.Commit(cache.Images, "one", "desktop", image.Recipe{}, image.Disk))
	require.NoError(t, store.SetCurrent("one"))
	require.NoError(t, os.Chmod(work.Path(image.Disk), 0o600))
	require.NoError(t, os.WriteFile(work.Path(image.Disk), []byte("a d1sk"), 0o600))
	err = refusal(t, qemu.Options{Cache: store})
	assert.ErrorContains(t, err, "the image is damaged")
	assert.ErrorContains(t, err, image.Disk)
}

func TestTheUsersImageIsRefusedWithTheCause(t *testing.T) {
	dir := t.TempDir()
	raw, cut := filepath.Join(dir, "raw.img"), filepath.Join(dir, "cut.qcow2")
	content := make([]byte, 4<<20)
	for i := range content {
		content[i] = byte(i)
	}
	require.NoError(t, os.WriteFile(raw, content, 0o600))
	require.NoError(t, exec.Command("qemu-img", "convert", "-f", "raw", "-O", "qcow2", raw, cut).Run())
	require.NoError(t, os.Truncate(cut, 1<<20))

	assert.ErrorContains(t, refusal(t, qemu.Options{Image: filepath.Join(dir, "gone.qcow2")}), "the image is missing")
	assert.ErrorContains(t, refusal(t, qemu.Options{Image: raw}), "is not a qcow2 file")
	assert.ErrorContains(t, refusal(t, qemu.Options{Image: cut}), "is corrupt or incomplete")
	assert.ErrorContains(t, refusal(t, qemu.Options{Image: cut, Bus: "floppy"}), `"floppy"`)
}
