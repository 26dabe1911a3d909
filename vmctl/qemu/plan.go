package qemu

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

var errNoImage = errors.New("there is no image to boot; make one with `studio image build --apps calc`")

// plan is all that decides a freshly booted machine. A snapshot keeps it, since its clones need the same hardware.
type plan struct {
	Built    string // the id of a built image, or
	Own      string // the path of the user's
	Label    string
	Stamp    string // tells this image from another of the same id or path
	Software string // tells this QEMU and this helper from others
	Day      string // the clock of the user's image is set only by booting

	UEFI     bool
	Bus      string
	MemoryMB int
	CPUs     int
	Accel    string
	Network  bool
	Screen   model.Size
}

// saved is what a snapshot says about itself.
type saved struct {
	Plan     plan
	DiskSize int64
	Layers   int    // the disk files that it holds
	Date     string // the day that its clock was set to, if any
}

func (pl plan) savedID(key string) string { return digest(pl, key) }

func (p *Provider) plan(spec vmctl.Spec) (plan, error) {
	pl := plan{MemoryMB: p.opts.MemoryMB, CPUs: cmp.Or(p.opts.CPUs, 2), Accel: accelerator().name, Network: spec.Network, Screen: spec.Screen}
	program, err := exec.LookPath(emulator)
	if err != nil {
		return pl, err
	}
	if pl.Software, err = stampOf(program); err != nil {
		return pl, err
	}
	if p.opts.Image != "" {
		return p.planOwn(pl, spec)
	}
	pl.Built, pl.MemoryMB = cmp.Or(p.opts.Built, p.cache.Current()), cmp.Or(pl.MemoryMB, 2048)
	entry, err := findBuilt(p.cache, pl.Built)
	if err != nil {
		return pl, err
	}
	helper, err := p.helper()
	pl.Label, pl.Stamp, pl.Software = entry.Label, entry.Made.UTC().String(), pl.Software+string(helper)
	return pl, errors.Join(err, p.cache.Touch(cache.Images, pl.Built))
}

func findBuilt(c cache.Cache, id string) (cache.Entry, error) {
	entry, err := c.Find(cache.Images, id, new(image.Recipe))
	switch {
	case id == "" || errors.Is(err, cache.ErrAbsent):
		return entry, errNoImage
	case err != nil:
		return entry, fmt.Errorf("the image %w; make it again with `studio image build`", err)
	}
	return entry, nil
}

func (p *Provider) planOwn(pl plan, spec vmctl.Spec) (_ plan, err error) {
	if pl.Own, err = filepath.Abs(p.opts.Image); err != nil {
		return pl, err
	}
	pl.Label, pl.UEFI, pl.Bus, pl.MemoryMB = filepath.Base(pl.Own), p.opts.UEFI, cmp.Or(p.opts.Bus, "sata"), cmp.Or(pl.MemoryMB, 4096)
	pl.Day = cmp.Or(spec.Date, time.Now().UTC().Format(time.DateOnly))
	if buses[pl.Bus] == nil {
		return pl, fmt.Errorf("the disk's bus must be sata, scsi or virtio, and is %q", pl.Bus)
	}
	if pl.Stamp, err = stampOf(pl.Own); err != nil {
		return pl, fmt.Errorf("the image is missing: %w", err)
	}
	return pl, nil
}

func stampOf(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
}

// clockFor is the time that a guest starts at: now, or the morning of another day, so that no episode meets midnight.
func clockFor(date string) time.Time {
	now := time.Now().UTC()
	day, err := time.Parse(time.DateOnly, date)
	if err != nil || date == now.Format(time.DateOnly) {
		return now
	}
	return day.Add(9 * time.Hour)
}
