// Package sandbox is the default desktop: the machine's installed apps inside bubblewrap, on a private Xvnc.
// It needs no root and no download, and keeps nothing on the host's disk. It may import model, vmctl,
// vmctl/guest and vmctl/vnc.
package sandbox

import (
	"os"
	"sync"

	"deskstudio/vmctl"
)

// Options says how sandboxes are made. The zero value is right for the studio's own program.
type Options struct {
	// Helper is the program that is run inside as `HELPER guest ...`. By default it is studio-headless
	// beside the running program, or else the running program.
	Helper string
}

// Provider makes sandboxes. It is safe for concurrent use.
type Provider struct {
	helper func() (*os.File, error)
}

var _ vmctl.Provider = (*Provider)(nil)

// New does no work until the first desktop is started.
func New(opts Options) *Provider {
	return &Provider{helper: sync.OnceValues(func() (*os.File, error) { return loadHelper(opts.Helper) })}
}

// Kind is "sandbox".
func (*Provider) Kind() string { return "sandbox" }
