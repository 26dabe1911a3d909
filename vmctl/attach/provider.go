// Package attach is the desktop that is already running somewhere else: in VMware, VirtualBox, Docker or a cloud.
// It is seen through VNC, and entered through OSWorld's guest server. No error holds an address, the password, or
// the reset command or its output. It may import model and the rest of vmctl.
package attach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"deskstudio/vmctl"
)

// Kind names attached desktops in states and results.
const Kind = "attached"

// Options say where the desktop is. They come from the user's own settings, and are trusted.
type Options struct {
	VNC      string // host:port, or a host alone for 5900
	Password string
	Server   string // host:port or http://host:port, or a host alone for 5000
	Reset    string // a line for this machine's shell that makes the desktop fresh; may be empty
	Compress bool   // use ZRLE on loopback too, as suits a tunnel

	Ledger   string        // the folder in which every studio of this user notes the desktop's use
	Helper   string        // as in osworld.Options
	Patience time.Duration // how long a dropped connection may last; zero means two minutes
}

// Provider gives the one desktop to one user at a time. It is safe for concurrent use.
type Provider struct {
	opts        Options
	vnc, server string
	ledger      ledger
	author      bool
	authorHolds *atomic.Bool // shared with ForAuthor's
}

var (
	_ vmctl.Provider = (*Provider)(nil)
	_ vmctl.Single   = (*Provider)(nil)
)

// ErrUsed is why a desktop that cannot be reset is not scored again.
var ErrUsed = errors.New("the attached desktop has been used and has no reset command, so earlier work could decide the verdict; " +
	"give it one, or reset it yourself and say so with `studio desktops fresh NAME`")

// New checks the options, and connects to nothing.
func New(opts Options) (*Provider, error) {
	opts.Patience = cmp.Or(opts.Patience, 2*time.Minute)
	vnc, vncErr := vncAddress(opts.VNC)
	server, serverErr := serverAddress(opts.Server)
	if err := errors.Join(vncErr, serverErr); err != nil {
		return nil, err
	}
	return &Provider{opts: opts, vnc: vnc, server: server, ledger: newLedger(opts.Ledger, server), authorHolds: new(atomic.Bool)}, nil
}

// Kind implements vmctl.Provider.
func (*Provider) Kind() string { return Kind }

// Patience implements vmctl.Slow: each question to the guest crosses a network and starts a program.
func (*Provider) Patience() int { return 2 }

// Resets implements vmctl.Single.
func (p *Provider) Resets() bool { return p.opts.Reset != "" }

// ForAuthor implements vmctl.Single.
func (p *Provider) ForAuthor() vmctl.Provider {
	author := *p
	author.author = true
	return &author
}

// Start waits until nobody else has the desktop, resets it, and connects.
func (p *Provider) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	if spec.Progress == nil {
		spec.Progress = func(string) {}
	}
	if p.authorHolds.Load() {
		return nil, errors.New("the attached desktop is in use in the Author view; stop it there first")
	}
	unlock, err := p.ledger.lock(ctx, func() { spec.Progress("waiting for another episode to leave the desktop") })
	if err != nil {
		return nil, err
	}
	p.authorHolds.Store(p.author)
	release := func() {
		p.authorHolds.Store(false)
		unlock()
	}
	d, err := p.start(ctx, spec)
	if err != nil {
		release()
		return nil, err
	}
	go d.supervise(release)
	return d, nil
}

func (p *Provider) start(ctx context.Context, spec vmctl.Spec) (*desktop, error) {
	deadline := reachDeadline
	switch {
	case p.Resets():
		spec.Progress("running the reset command")
		if err := reset(ctx, p.opts.Reset); err != nil {
			return nil, err
		}
		deadline = bootDeadline
	case !p.author && p.Used():
		return nil, ErrUsed
	}
	d, err := p.connect(ctx, spec, deadline)
	if err != nil {
		return nil, err
	}
	if !spec.FilesOnly {
		err = d.fitScreen(ctx, spec.Screen)
	}
	if err == nil {
		err = p.ledger.markUsed()
	}
	if err != nil {
		d.disconnect()
		return nil, err
	}
	return d, nil
}

// Used reports whether a task has been started on the desktop since it was last said to be fresh.
func (p *Provider) Used() bool { return p.ledger.used() }

// MarkFresh takes the user's word that they have reset the desktop themselves.
func (p *Provider) MarkFresh() error { return p.ledger.markFresh() }

// Test connects to the desktop as it stands, and describes it. It resets nothing, and does not count as a use.
func (p *Provider) Test(ctx context.Context, progress func(stage string)) (string, error) {
	unlock, err := p.ledger.tryLock() // a second viewer would move the pointer under an episode
	if err != nil {
		return "", err
	}
	defer unlock()
	d, err := p.connect(ctx, vmctl.Spec{Progress: progress}, testDeadline)
	if err != nil {
		return "", err
	}
	defer d.disconnect()
	progress("listing its windows")
	if _, err := d.guest.Windows(ctx); err != nil {
		return "", err
	}
	size := d.screen.Size()
	return fmt.Sprintf("%s, with a screen of %dx%d", d.guest.System(), size.X, size.Y), nil
}
