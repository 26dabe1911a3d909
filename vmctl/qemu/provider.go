// Package qemu is the desktop that is a real virtual machine, driven through QMP. It boots the image that
// `studio image build` made, or the user's own, saves it once, and makes each desktop a copy-on-write clone.
// It may import model, templates and the rest of vmctl.
package qemu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/cache"
)

// Options says what is booted, and on what. The zero value boots the image that was last built.
type Options struct {
	// Image is the path of the user's own qcow2 file, which runs OSWorld's guest server. It is never written to.
	Image string
	UEFI  bool   // it boots through UEFI, not a BIOS
	Bus   string // its disk is on "sata" (the default), "scsi" or "virtio"

	MemoryMB int  // by default 2048, and 4096 for the user's own image
	CPUs     int  // by default 2
	Cold     bool // boot each desktop afresh, and keep no snapshot but the named ones

	Built  string      // the id of a built image other than the current one
	Helper string      // the Linux program that is run inside; by default guest.Program()
	Cache  cache.Cache // by default the user's
}

// Provider makes virtual machines. It is safe for concurrent use.
type Provider struct {
	opts   Options
	cache  cache.Cache
	err    error // why there is no cache
	helper func() (model.Hash, error)
}

var (
	_ vmctl.Provider       = (*Provider)(nil)
	_ vmctl.SnapshotKeeper = (*Provider)(nil)
	_ vmctl.Slow           = (*Provider)(nil)
)

// New does no work until the first desktop is started.
func New(opts Options) *Provider {
	p := &Provider{opts: opts, cache: opts.Cache}
	if p.cache.Dir == "" {
		p.cache, p.err = cache.Default()
	}
	p.helper = sync.OnceValues(p.seedDigest)
	return p
}

// Kind is "qemu".
func (*Provider) Kind() string { return "qemu" }

// Emulated reports whether the processor is emulated in software, because no accelerator works here.
func (*Provider) Emulated() bool { return accelerator().name == software }

// Patience implements vmctl.Slow.
func (*Provider) Patience() int { return patienceFor(accelerator().name) }

// Start gives a clone of the snapshot that the spec names, or else of the freshly booted image.
func (p *Provider) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	spec, err := spec.Complete()
	if err := cmp.Or(err, p.err, checkPrograms()); err != nil {
		return nil, err
	}
	d, err := p.start(vmctl.WithPatienceOf(ctx, p), spec)
	if err != nil {
		return nil, err
	}
	return d, nil
}

func (p *Provider) start(ctx context.Context, spec vmctl.Spec) (*desktop, error) {
	if name := spec.From.Name; name != "" {
		d, err := p.clone(ctx, cache.Named, p.namedID(name), spec)
		if errors.Is(err, cache.ErrAbsent) {
			return nil, fmt.Errorf("%w: %q", vmctl.ErrNoSnapshot, name)
		}
		return d, err
	}
	plan, err := p.plan(spec)
	if err != nil {
		return nil, err
	}
	switch {
	case p.opts.Cold && spec.From.Key != "":
		return nil, vmctl.ErrNoSnapshot
	case p.opts.Cold:
		return p.boot(ctx, plan, spec)
	}
	id := plan.savedID(spec.From.Key)
	d, err := p.clone(ctx, cache.Saved, id, spec)
	switch {
	case !unusable(err):
		return d, err
	case spec.From.Key != "":
		return nil, fmt.Errorf("%w: %w", vmctl.ErrNoSnapshot, err)
	}
	if err := p.bootOnce(ctx, plan, spec); err != nil {
		return nil, err
	}
	return p.clone(ctx, cache.Saved, id, spec)
}

func unusable(err error) bool {
	return errors.Is(err, cache.ErrAbsent) || errors.Is(err, cache.ErrDamaged)
}

// bootOnce boots the image and saves it, unless another studio does so first.
func (p *Provider) bootOnce(ctx context.Context, plan plan, spec vmctl.Spec) error {
	spec.Progress("waiting for the first boot")
	unlock, err := p.cache.Lock(ctx, plan.savedID(""))
	if err != nil {
		return p.cache.Explain(err)
	}
	defer unlock()
	if _, err := p.cache.Find(cache.Saved, plan.savedID(""), new(saved)); !unusable(err) {
		return err
	}
	spec.FilesOnly, spec.Date = false, plan.Day
	d, err := p.boot(ctx, plan, spec)
	if err != nil {
		return err
	}
	spec.Progress("saving the booted desktop")
	return errors.Join(d.save(ctx, place{cache.Saved, plan.savedID(""), "booted: " + plan.Label}), d.Stop())
}

// Holds implements vmctl.SnapshotKeeper.
func (p *Provider) Holds(spec vmctl.Spec) bool {
	spec, err := spec.Complete()
	if err != nil || p.opts.Cold {
		return false
	}
	plan, err := p.plan(spec)
	if err == nil {
		_, err = p.cache.Find(cache.Saved, plan.savedID(spec.From.Key), new(saved))
	}
	return err == nil
}

func (p *Provider) namedID(name string) string { return digest(p.opts.Image, name) }

// Snapshots implements vmctl.SnapshotKeeper.
func (p *Provider) Snapshots() []vmctl.Snapshot {
	var all []vmctl.Snapshot
	for _, entry := range p.cache.List() {
		if entry.Shelf == cache.Named && entry.ID == p.namedID(entry.Label) {
			all = append(all, vmctl.Snapshot{Name: entry.Label, Taken: entry.Made})
		}
	}
	slices.SortFunc(all, func(a, b vmctl.Snapshot) int { return a.Taken.Compare(b.Taken) })
	return all
}

// DeleteSnapshot implements vmctl.SnapshotKeeper.
func (p *Provider) DeleteSnapshot(name string) error {
	if p.err != nil {
		return p.err
	}
	return p.cache.Remove(cache.Named, p.namedID(name))
}

func digest(parts ...any) string { return string(model.HashOf(fmt.Appendf(nil, "%#v", parts))[:24]) }
