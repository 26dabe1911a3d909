package qemu_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/qemutest"
)

func start(t *testing.T, p *qemu.Provider, spec vmctl.Spec) vmctl.Desktop {
	t.Helper()
	spec.Screen = qemutest.Screen
	return desktoptest.StartOn(t, p, spec)
}

func sh(t *testing.T, d vmctl.Desktop, line string, args ...string) string {
	t.Helper()
	return strings.TrimSpace(desktoptest.Shell(t, d.Guest(), line, args...))
}

// snapshot takes one under a name of its own, which is deleted when the test ends.
func snapshot(t *testing.T, p *qemu.Provider, d vmctl.Desktop) vmctl.SnapshotID {
	t.Helper()
	id := vmctl.SnapshotID{Name: "test " + rand.Text()}
	t.Cleanup(func() { assert.NoError(t, p.DeleteSnapshot(id.Name)) })
	require.NoError(t, d.(vmctl.Snapshotter).Snapshot(t.Context(), id))
	return id
}

func TestTheGuestHasRootAndServicesAndNothingOfTheHost(t *testing.T) {
	d := start(t, qemu.New(qemutest.Minimal(t)), vmctl.Spec{FilesOnly: true})
	assert.Equal(t, "root\nactive", sh(t, d, "sudo id -un; systemctl is-active dbus.socket"))
	assert.Equal(t, "lo", sh(t, d, "ls /sys/class/net"))
	assert.Equal(t, "desktop", sh(t, d, "uname -n"))
	assert.Empty(t, sh(t, d, `grep -rlE '^#apt |netrc|^Acquire::' /etc/apt; find /etc/apt/auth.conf.d /var/lib/apt/lists -type f 2>/dev/null; true`))
}

func TestADesktopForCommandsTakesFilesAnywhere(t *testing.T) {
	d := start(t, qemu.New(qemutest.Minimal(t)), vmctl.Spec{FilesOnly: true})
	require.NoError(t, d.Guest().Put(t.Context(), "/etc/an app/settings", 0o600, strings.NewReader("on")))
	require.NoError(t, d.Guest().Symlink(t.Context(), "/srv/link", "/etc/an app/settings"))
	require.NoError(t, d.Guest().Mkdir(t.Context(), "/opt/empty", 0o750))
	assert.Equal(t, "750\non", sh(t, d, "stat -c %a /opt/empty; cat /srv/link"))
}

func TestTheClockIsRightOrTheTasksDate(t *testing.T) {
	p := qemu.New(qemutest.Minimal(t))
	before := time.Now().Unix()
	now, err := strconv.ParseInt(sh(t, start(t, p, vmctl.Spec{FilesOnly: true}), "date +%s"), 10, 64)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, now, before)
	assert.LessOrEqual(t, now, time.Now().Unix()+60)
	for _, date := range []string{"2031-03-04", "2019-12-31"} {
		assert.Equal(t, date, sh(t, start(t, p, vmctl.Spec{FilesOnly: true, Date: date}), "date +%F"))
	}
}

func TestFourClonesRunAtOnceAndShareNothing(t *testing.T) {
	p := qemu.New(qemutest.Minimal(t))
	clones := make([]vmctl.Desktop, 4)
	var starts errgroup.Group
	for i := range clones {
		starts.Go(func() (err error) {
			if clones[i], err = p.Start(t.Context(), vmctl.Spec{Screen: qemutest.Screen}); err == nil {
				t.Cleanup(func() { assert.NoError(t, clones[i].Stop()) })
			}
			return err
		})
	}
	require.NoError(t, starts.Wait())
	for i, d := range clones {
		sh(t, d, `echo $1 > made-$1; echo $1 >> shared; sync`, strconv.Itoa(i))
	}
	random := map[string]bool{}
	for i, d := range clones {
		// Reading past the guest's own cache shows what is on its disk.
		assert.Equal(t, fmt.Sprintf("made-%d\n%[1]d", i), sh(t, d, "ls made-*; dd if=shared iflag=direct status=none"))
		random[sh(t, d, "cat /proc/sys/kernel/random/uuid")] = true
	}
	assert.Len(t, random, len(clones))
}

func TestASnapshotKeepsFilesProgramsAndWindows(t *testing.T) {
	p := qemu.New(qemutest.Minimal(t))
	d := start(t, p, vmctl.Spec{})
	window, _ := desktoptest.Open(t, d.Guest(), "Terminal", `xterm -T Terminal -e sh -c 'head -n 1 > typed'`)
	require.NoError(t, d.Guest().Type(t.Context(), "before "))
	sh(t, d, "echo first > file; sync; head -c 2000000 /dev/urandom > /tmp/big")

	// It is taken in the middle of a transfer, whose bytes a clone must not take for its own.
	var traffic sync.WaitGroup
	taken := make(chan struct{})
	traffic.Go(func() {
		for assert.NoError(t, d.Guest().Get(t.Context(), "/tmp/big", io.Discard)) {
			select {
			case <-taken:
				return
			default:
			}
		}
	})
	first := func() vmctl.SnapshotID { defer traffic.Wait(); defer close(taken); return snapshot(t, p, d) }()
	assert.Equal(t, "first\nlater", sh(t, d, "echo later >> file; sync; cat file"), "the desktop carries on")
	require.NoError(t, d.Stop())

	d = start(t, p, vmctl.Spec{From: first})
	sh(t, d, "echo second > other; sync")
	second := snapshot(t, p, d)
	require.NoError(t, d.Stop())
	assert.Contains(t, fmt.Sprint(p.Snapshots()), first.Name)
	require.NoError(t, p.DeleteSnapshot(first.Name))
	_, err := p.Start(t.Context(), vmctl.Spec{Screen: qemutest.Screen, From: first})
	assert.ErrorIs(t, err, vmctl.ErrNoSnapshot)

	d = start(t, p, vmctl.Spec{From: second})
	require.NoError(t, p.DeleteSnapshot(second.Name))
	assert.Equal(t, "first\nsecond", sh(t, d, "for f in file other; do dd if=$f iflag=direct status=none; done"))
	require.NoError(t, d.Guest().Focus(t.Context(), window.ID))
	require.NoError(t, d.Guest().Type(t.Context(), "and after\n"))
	assert.Equal(t, "before and after", sh(t, d, "until [ -s typed ]; do sleep 0.1; done; cat typed"))
}

func TestAGuestsNetworkDoesNotLeadToTheHostsLoopback(t *testing.T) {
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("set STUDIO_LONG=1 to boot a second machine, with a network")
	}
	d := start(t, qemu.New(qemutest.Minimal(t)), vmctl.Spec{Network: true, FilesOnly: true})
	serve := func(host string) (port string) {
		listener, err := net.Listen("tcp4", host+":0")
		require.NoError(t, err)
		t.Cleanup(func() { _ = listener.Close() })
		go func() {
			for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
				_, _ = io.WriteString(conn, "reached\n")
				_ = conn.Close()
			}
		}()
		return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	const try = `timeout $3 bash -c 'head -n 1 < /dev/tcp/$0/$1' "$1" "$2" || echo no way`
	assert.Equal(t, "no way", sh(t, d, try, "10.0.2.2", serve("127.0.0.1"), "5"))
	addresses, err := net.InterfaceAddrs()
	require.NoError(t, err)
	for _, address := range addresses {
		if ip := address.(*net.IPNet).IP; ip.To4() != nil && ip.IsGlobalUnicast() && !strings.HasPrefix(ip.String(), "10.0.2.") {
			t.Log("this machine has an outward address, so the way out is tried too")
			assert.Equal(t, "reached", sh(t, d, try, ip.String(), serve(ip.String()), "60"))
			break
		}
	}
}
