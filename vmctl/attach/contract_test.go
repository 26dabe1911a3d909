//go:build linux

package attach

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/osworld/osworldtest"
)

func optionsFor(t *testing.T, m *osworldtest.Machine) Options {
	return Options{VNC: m.VNC.Address(), Password: osworldtest.Password, Server: m.Server.Address(), Helper: m.Helper, Ledger: t.TempDir()}
}

func provider(t *testing.T, opts Options) *Provider {
	p, err := New(opts)
	require.NoError(t, err)
	return p
}

// resettable plays the hypervisor: its reset command reads a pipe, which is closed once the machine is fresh.
type resettable struct {
	*Provider
	machine *osworldtest.Machine
	pipe    string
}

func (r resettable) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	go func() {
		if pipe, err := os.OpenFile(r.pipe, os.O_WRONLY, 0); err == nil {
			defer pipe.Close()
			r.machine.Reset(!spec.FilesOnly)
			_, _ = io.WriteString(pipe, "fresh\n")
		}
	}()
	return r.Provider.Start(ctx, spec)
}

func TestContract(t *testing.T) {
	r := resettable{machine: osworldtest.Start(t, false), pipe: filepath.Join(t.TempDir(), "pipe")}
	require.NoError(t, syscall.Mkfifo(r.pipe, 0o600))
	opts := optionsFor(t, r.machine)
	opts.Reset, opts.Compress = fmt.Sprintf("read answer < %q", r.pipe), true
	r.Provider = provider(t, opts)
	desktoptest.Contract(t, r, desktoptest.OwnHelper)
}
