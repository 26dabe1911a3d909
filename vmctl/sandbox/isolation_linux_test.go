package sandbox_test

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/sandbox"
)

func TestContract(t *testing.T) { desktoptest.Contract(t, desktoptest.Sandbox(t)) }

func TestGuestSeesNothingOfTheHost(t *testing.T) {
	t.Setenv("HOST_SECRET", "swordfish")
	secret := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(secret, []byte("swordfish"), 0o644))
	g := desktoptest.Start(t, vmctl.Spec{}).Guest()
	sh := func(line string, args ...string) string { return desktoptest.Shell(t, g, line, args...) }

	assert.NotContains(t, sh("cat /proc/*/environ 2>/dev/null; env"), "swordfish")
	assert.Empty(t, sh(`ls -d "$1" /root /mnt /media /srv /var/log /etc/{shadow,apt,ssh,sudoers,ssl/private,profile.d} 2>/dev/null; true`, secret))
	assert.Equal(t, "user\nuser\n", sh("ls /home; ls /run"))
	assert.Equal(t, "desktop\nroot\nuser\nnobody\n", sh("uname -n; cut -d: -f1 /etc/passwd"))
	assert.NotContains(t, sh("cat /proc/*/cmdline 2>/dev/null; true"), "-test.", "the process of this test is not seen")
	assert.Equal(t, "lo\n", sh(`sed -n 's/^ *\(.*\):.*/\1/p' /proc/net/dev`))
	assert.Equal(t, "0\n1\n2\n3\n", sh("ls /proc/self/fd"), "no descriptor is inherited; 3 is the listing's own")
	assert.Regexp(t, `CapEff:\s0+\n(.*\n)*NoNewPrivs:\s1\n`, sh("cat /proc/self/status"))
	assert.Empty(t, sh("find /usr /opt /etc /var/cache /var/lib /proc/sys/kernel/core_pattern -maxdepth 1 ! -type l -writable"))
	assert.Empty(t, sh("find /dev/null /usr/bin -maxdepth 0 -user user"), "not even under a studio that is root")
	assert.Empty(t, sh("tail -q -n +2 /proc/net/tcp*"), "the screen listens on no port")
}

func TestDesktopsDoNotSeeEachOther(t *testing.T) {
	a, b := desktoptest.Start(t, vmctl.Spec{}).Guest(), desktoptest.Start(t, vmctl.Spec{}).Guest()
	desktoptest.Open(t, a, "Mine", "touch ~/mine /tmp/mine /dev/shm/mine; xterm -T Mine")
	assert.Empty(t, desktoptest.Shell(t, b, "ls ~/mine /tmp/mine /dev/shm/mine 2>/dev/null; true"))
	windows, err := b.Windows(t.Context())
	require.NoError(t, err)
	assert.Empty(t, windows)
}

func TestPrivateNetworkDoesNotReachTheHostsLoopback(t *testing.T) {
	if err := unix.Access("/dev/net/tun", unix.R_OK|unix.W_OK); err != nil {
		t.Skipf("/dev/net/tun: %v", err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	g := desktoptest.Start(t, vmctl.Spec{FilesOnly: true, Network: true}).Guest()
	assert.Contains(t, desktoptest.Shell(t, g, "cat /proc/net/route"), "tap0\t00000000")
	for _, address := range []string{"127.0.0.1", "10.0.2.2"} { // the second is slirp's name for the host's loopback
		reading, err := g.Run(t.Context(), vmctl.Command{Line: fmt.Sprintf(": < /dev/tcp/%s/%s", address, port)})
		require.NoError(t, err)
		assert.Equal(t, 1, reading.Code, address)
	}
}

func TestFilesOnlyHasNoScreen(t *testing.T) {
	d := desktoptest.Start(t, vmctl.Spec{FilesOnly: true})
	assert.Equal(t, vmctl.Screen(nil), d.Screen(), "a nil interface, not a nil client in one")
	assert.ErrorContains(t, d.Guest().Type(t.Context(), "a"), "no screen")
}

func TestFailedStartSaysWhy(t *testing.T) {
	provider := desktoptest.Sandbox(t)
	_, err := provider.Start(t.Context(), vmctl.Spec{Screen: model.Size{Width: 1 << 20, Height: 600}})
	assert.ErrorContains(t, err, "1048576x600")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = provider.Start(ctx, vmctl.Spec{})
	assert.ErrorIs(t, err, context.Canceled)

	_, err = sandbox.New(sandbox.Options{Helper: "/usr/bin/cat"}).Start(t.Context(), vmctl.Spec{})
	assert.ErrorContains(t, err, "invalid option", "what the helper said is passed on")

	t.Setenv("PATH", t.TempDir())
	_, err = provider.Start(t.Context(), vmctl.Spec{})
	assert.ErrorContains(t, err, "apt-get install bubblewrap tigervnc-standalone-server openbox")
	assert.Equal(t, "sudo apt-get install bubblewrap", sandbox.Diagnose()[0].Fix)
}

func TestDiagnoseFindsWhatIsNeeded(t *testing.T) {
	findings := sandbox.Diagnose()
	require.NotEmpty(t, findings)
	for _, finding := range findings {
		assert.True(t, finding.OK || finding.Optional, finding)
	}
}

func TestApplicationsMenuListsInstalledPrograms(t *testing.T) {
	g := desktoptest.Start(t, vmctl.Spec{FilesOnly: true}).Guest()
	for name, entry := range map[string]string{
		"a.desktop": "[Desktop Entry]\nName=Cut & <Paste>\nName[de]=x\nExec=cut --a=b %U\n[Desktop Action New]\nName=New\nExec=other\n",
		"b.desktop": "[Desktop Entry]\nName=Hidden\nExec=hidden\nNoDisplay=true\n",
	} {
		require.NoError(t, g.Put(t.Context(), name, 0o644, strings.NewReader(entry)))
	}
	assert.Equal(t, "<openbox_pipe_menu>\n"+
		`<item label="Cut &amp; &lt;Paste>"><action name="Execute"><command>cut --a=b</command></action></item>`+
		"\n</openbox_pipe_menu>\n", desktoptest.Shell(t, g, "awk -f /etc/desk-studio/apps-menu.awk *.desktop"))
}
