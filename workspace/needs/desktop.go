package needs

import (
	"context"
	"sync"

	"deskstudio/vmctl"
)

// Desktop answers whether a kind of desktop has a program. It starts one only when first asked, and asks each
// question once. It is safe for concurrent use.
type Desktop struct {
	provider vmctl.Provider

	mu      sync.Mutex
	desktop vmctl.Desktop
	err     error
	answers map[string]bool
}

// NewDesktop gives a Desktop, which is to be closed.
func NewDesktop(provider vmctl.Provider) *Desktop {
	return &Desktop{provider: provider, answers: map[string]bool{}}
}

// Err says why the desktop could not be started. It is then taken to have nothing.
func (d *Desktop) Err() error {
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.err
}

func (d *Desktop) has(ctx context.Context, test string) (bool, error) {
	if d == nil {
		return true, nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if has, asked := d.answers[test]; asked {
		return has, nil
	}
	if d.desktop == nil && d.err == nil {
		d.desktop, d.err = d.provider.Start(ctx, vmctl.Spec{FilesOnly: true})
	}
	if d.err != nil {
		return false, ctx.Err()
	}
	end, err := d.desktop.Guest().Run(ctx, vmctl.Command{Line: test})
	if err != nil {
		return false, err
	}
	d.answers[test] = end.Code == 0
	return end.Code == 0, nil
}

// Close stops the desktop, if one was started.
func (d *Desktop) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.desktop == nil || d.err != nil {
		return nil
	}
	return d.desktop.Stop()
}
