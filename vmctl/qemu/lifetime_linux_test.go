package qemu_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/qemutest"
)

// onlyMachine is the one QEMU below a process, and the folder that it works in.
func onlyMachine(t *testing.T, parent string) (process, work string) {
	t.Helper()
	below := desktoptest.Descendants(parent)
	require.Len(t, below, 1)
	files, _ := filepath.Glob(below[0] + "/fd/*")
	for _, file := range files {
		if target, _ := os.Readlink(file); strings.HasSuffix(target, "/top.qcow2") {
			work = filepath.Dir(target)
		}
	}
	require.DirExists(t, work)
	return below[0], work
}

// assertUnharmed sees that the image and the booted snapshot are as they were made, and have none of a guest's writes.
func assertUnharmed(t *testing.T, opts qemu.Options) {
	t.Helper()
	var stages []string
	d := start(t, qemu.New(opts), vmctl.Spec{FilesOnly: true, Progress: func(stage string) { stages = append(stages, stage) }})
	assert.Equal(t, []string{"resuming a snapshot"}, stages)
	assert.Empty(t, sh(t, d, "ls written 2>/dev/null; true"))
}

func TestKillingQEMULosesTheDesktopAndHarmsNothing(t *testing.T) {
	opts := qemutest.Minimal(t)
	d := start(t, qemu.New(opts), vmctl.Spec{})
	sh(t, d, "touch written; sync")
	process, work := onlyMachine(t, "self")
	pid, err := strconv.Atoi(filepath.Base(process))
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))

	_, err = d.Guest().Run(t.Context(), vmctl.Command{Line: "sleep 900"})
	assert.ErrorIs(t, err, vmctl.ErrLost)
	<-d.Done()
	assert.ErrorIs(t, d.Err(), vmctl.ErrLost)
	assert.ErrorContains(t, d.Err(), "QEMU has ended")
	assert.Empty(t, desktoptest.Descendants("self"))
	assert.NoDirExists(t, work)
	assertUnharmed(t, opts)
}

func TestAKilledStudioLeavesNoMachine(t *testing.T) {
	const role = "STUDIO_TEST_VICTIM"
	opts := qemutest.Minimal(t)
	if os.Getenv(role) != "" {
		sh(t, start(t, qemu.New(opts), vmctl.Spec{}), "touch written; sync")
		fmt.Println("ready")
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	studio := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	studio.Env = append(os.Environ(), role+"=1", "STUDIO_TEST_HELPER="+opts.Helper)
	_, err := studio.StdinPipe()
	require.NoError(t, err)
	out, err := studio.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, studio.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.Equal(t, "ready\n", line)
	process, work := onlyMachine(t, strconv.Itoa(studio.Process.Pid))

	require.NoError(t, studio.Process.Kill())
	require.Error(t, studio.Wait())
	desktoptest.Eventually(t, "QEMU to end", func() bool { return !desktoptest.Alive(process) })
	assertUnharmed(t, opts)
	assert.NoDirExists(t, work, "the next start removes its files")
}

func TestACancelledBootLeavesNoMachine(t *testing.T) {
	blank := filepath.Join(t.TempDir(), "no system, yet.qcow2")
	require.NoError(t, exec.Command("qemu-img", "create", "-f", "qcow2", blank, "1G").Run())
	for _, opts := range []qemu.Options{{}, {UEFI: true, Bus: "scsi"}, {Bus: "virtio"}} {
		opts.Image, opts.MemoryMB, opts.Cache = blank, 128, cache.Cache{Dir: t.TempDir()}
		ctx, cancel := context.WithCancel(t.Context())
		var stages []string
		_, err := qemu.New(opts).Start(ctx, vmctl.Spec{Progress: func(stage string) {
			if stages = append(stages, stage); stage == "waiting for the guest's server" {
				cancel()
			}
		}})
		cancel()
		assert.Equal(t, context.Canceled, err)
		assert.True(t, slices.ContainsFunc(stages, func(stage string) bool { return strings.HasPrefix(stage, "booting") }))
		assert.Empty(t, desktoptest.Descendants("self"))
		left, _ := filepath.Glob(filepath.Join(opts.Cache.Dir, "work", "*"))
		assert.Empty(t, left)
	}
}

func TestAFullDiskIsNamed(t *testing.T) {
	const role = "STUDIO_TEST_FULL"
	if dir := os.Getenv(role); dir != "" {
		_, err := qemu.New(qemu.Options{Image: dir + ".qcow2", Cache: cache.Cache{Dir: dir}}).Start(t.Context(), vmctl.Spec{})
		require.ErrorIs(t, err, cache.ErrFull)
		require.ErrorContains(t, err, dir)
		return
	}
	dir := filepath.Join(t.TempDir(), "small")
	require.NoError(t, os.Mkdir(dir, 0o700))
	require.NoError(t, exec.Command("qemu-img", "create", "-f", "qcow2", dir+".qcow2", "1G").Run())
	inner := exec.Command("bwrap", "--dev-bind", "/", "/", "--size", "65536", "--tmpfs", dir, os.Args[0], "-test.run=^"+t.Name()+"$")
	inner.Env = append(os.Environ(), role+"="+dir)
	out, err := inner.CombinedOutput()
	require.NoError(t, err, "%s", out)
}
