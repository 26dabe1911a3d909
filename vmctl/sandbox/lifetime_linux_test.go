package sandbox_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func startBusy(t *testing.T) vmctl.Desktop {
	d := desktoptest.Start(t, vmctl.Spec{Network: unix.Access("/dev/net/tun", unix.R_OK|unix.W_OK) == nil})
	desktoptest.Shell(t, d.Guest(), "(trap '' TERM HUP; setsid sleep 900 &)")
	return d
}

func TestStopLeavesNoProcess(t *testing.T) {
	d := startBusy(t)
	started := desktoptest.Descendants("self")
	require.Greater(t, len(started), 6)
	require.NoError(t, d.Stop())
	assert.False(t, slices.ContainsFunc(started, desktoptest.Alive))
}

func TestKilledStudioLeavesNothing(t *testing.T) {
	const role = "STUDIO_TEST_VICTIM"
	if os.Getenv(role) != "" {
		// With the helper stopped, only the kernel can end the sandbox.
		desktoptest.Shell(t, startBusy(t).Guest(), "(sleep 0.05; kill -STOP $PPID) &")
		desktoptest.Eventually(t, "the helper to stop", func() bool {
			return slices.ContainsFunc(desktoptest.Descendants("self"), func(process string) bool {
				status, _ := os.ReadFile(process + "/status")
				return strings.Contains(string(status), "State:\tT")
			})
		})
		fmt.Println("ready")
		_, _ = os.Stdin.Read(make([]byte, 1))
		return
	}
	helper, err := desktoptest.Helper()
	require.NoError(t, err)
	scratch := t.TempDir()
	studio := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	studio.Env = append(os.Environ(), role+"=1", "STUDIO_TEST_HELPER="+helper, "TMPDIR="+scratch, "HOME="+scratch, "XDG_RUNTIME_DIR="+scratch)
	_, err = studio.StdinPipe()
	require.NoError(t, err)
	out, err := studio.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, studio.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.Equal(t, "ready\n", line)
	started := desktoptest.Descendants(fmt.Sprint(studio.Process.Pid))
	require.Greater(t, len(started), 6)

	require.NoError(t, studio.Process.Kill())
	require.Error(t, studio.Wait())
	desktoptest.Eventually(t, "its processes to end", func() bool { return !slices.ContainsFunc(started, desktoptest.Alive) })
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestDesktopOutlivesTheThreadThatStartedIt(t *testing.T) {
	provider := desktoptest.Sandbox(t)
	var d vmctl.Desktop
	var err error
	thread := make(chan int)
	go func() {
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		d, err = provider.Start(t.Context(), vmctl.Spec{FilesOnly: true})
		thread <- unix.Gettid()
	}()
	id := <-thread
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, d.Stop()) })
	desktoptest.Eventually(t, "the thread to end", func() bool { return id == os.Getpid() || !desktoptest.Alive(fmt.Sprint("/proc/self/task/", id)) })
	assert.Equal(t, "here\n", desktoptest.Shell(t, d.Guest(), "echo here"))
}

func TestLosingTheScreenLosesTheDesktop(t *testing.T) {
	d := desktoptest.Start(t, vmctl.Spec{})
	_, _ = d.Guest().Run(t.Context(), vmctl.Command{Line: "kill -9 $(pidof Xtigervnc)"}) // it may not live to answer
	desktoptest.Eventually(t, "the desktop to end", func() bool { return d.Err() != nil })
	assert.ErrorIs(t, d.Err(), vmctl.ErrLost)
}
