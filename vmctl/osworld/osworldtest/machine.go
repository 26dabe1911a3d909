// Package osworldtest gives tests a machine to attach to: a sandbox with a real Xvnc, behind a VNC address and a guest
// server's address on loopback. Whatever the server is asked to do is done inside the sandbox.
// It may import model and all of vmctl.
package osworldtest

import (
	"bytes"
	"context"
	"crypto/des"
	"crypto/rand"
	"errors"
	"net"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

// Password is what the VNC server asks for.
const Password = "s3same"

// session is the environment of the machine's desktop, and so of its guest server.
const session = `export DISPLAY=:0 XDG_SESSION_TYPE=x11 DBUS_SESSION_BUS_ADDRESS=unix:path=$XDG_RUNTIME_DIR/bus \
	GTK_MODULES=gail:atk-bridge GTK_USE_PORTAL=0 GIO_USE_VFS=local SAL_USE_VCLPLUGIN=gtk3; `

// Machine is a desktop that is already running.
type Machine struct {
	VNC, Server *Port
	Helper      string // a guest helper that runs in it

	t       testing.TB
	mu      sync.Mutex
	sandbox vmctl.Desktop
	root    string // its files, as the host reaches them
}

// Start gives a machine that lasts until the test ends. Without a screen only its files and commands work.
func Start(t testing.TB, screen bool) *Machine {
	t.Helper()
	m := &Machine{t: t}
	m.Reset(screen)
	t.Cleanup(func() { _ = m.sandbox.Stop() })
	var err error
	m.Helper, err = desktoptest.Helper()
	require.NoError(t, err)
	m.Server, m.VNC = listen(t), listen(t)
	go m.serveGuest()
	go m.VNC.relay(func() (net.Conn, error) { return m.DialInside("/tmp/vnc") })
	return m
}

// Inside is the machine's inside, by a road that no dropped connection touches.
func (m *Machine) Inside() vmctl.Guest {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.sandbox.Guest()
}

// DialInside connects to a socket in a machine that has a screen.
func (m *Machine) DialInside(socket string) (net.Conn, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return net.Dial("unix", m.root+socket)
}

// Reset puts a fresh machine behind the same addresses.
func (m *Machine) Reset(screen bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sandbox != nil {
		_ = m.sandbox.Stop()
	}
	var err error
	m.sandbox, err = desktoptest.Sandbox(m.t).Start(m.t.Context(), vmctl.Spec{FilesOnly: true})
	require.NoError(m.t, err)
	if screen {
		m.startScreen(m.sandbox.Guest())
	}
}

func (m *Machine) startScreen(g vmctl.Guest) {
	require.NoError(m.t, g.Put(m.t.Context(), "/tmp/passwd", 0o600, bytes.NewReader(passwordFile())))
	name := rand.Text()
	desktoptest.Shell(m.t, g, session+`mkdir -p /tmp/.X11-unix; mkfifo /tmp/ready
		Xtigervnc :0 -rfbport -1 -rfbunixpath /tmp/vnc -SecurityTypes VncAuth -PasswordFile /tmp/passwd -UseBlacklist=0 -geometry 1280x800 \
			-depth 24 -nolisten tcp -noreset -SendPrimary=0 -SetPrimary=0 -desktop "$1" -displayfd 3 3> /tmp/ready &
		dbus-daemon --session --fork --nopidfile --address="$DBUS_SESSION_BUS_ADDRESS"
		read < /tmp/ready
		openbox --sm-disable --startup 'cp /dev/null /tmp/ready' &
		cat /tmp/ready`, name)
	lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range lines {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(name)) {
			m.root = filepath.Join(filepath.Dir(path), "root")
			return
		}
	}
	require.FailNow(m.t, "the machine's Xvnc is not running")
}

// passwordFile is the password under VNC's fixed key.
func passwordFile() []byte {
	cipher, _ := des.NewCipher([]byte{0xe8, 0x4a, 0xd6, 0x60, 0xc4, 0x72, 0x1a, 0xe0})
	block := make([]byte, des.BlockSize)
	copy(block, Password)
	cipher.Encrypt(block, block)
	return block
}

func (m *Machine) run(ctx context.Context, command []string) (stdout, stderr string, code int, err error) {
	g, output := m.Inside(), "/tmp/output-"+rand.Text()
	reading, err := g.Run(ctx, vmctl.Command{Line: session + `exec "${@:2}" > "$1"`, Args: append([]string{output}, command...)})
	var out bytes.Buffer
	err = errors.Join(err, g.Get(ctx, output, &out), g.Remove(ctx, output))
	return out.String(), string(reading.Stderr), reading.Code, err
}
