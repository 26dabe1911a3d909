package qemu

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/cache"
)

var (
	bootWait = vmctl.Wait{For: "the system to boot", Deadline: 5 * time.Minute,
		Hint: "the machine may be short of memory or processors; `studio doctor` says whether it is emulating"}
	ownBootWait = vmctl.Wait{For: "the guest's server on port 5000", Deadline: 10 * time.Minute,
		Hint: "the image may need UEFI or another disk bus, or may not start OSWorld's server"}
	desktopWait = vmctl.Wait{For: "the desktop to start", Deadline: 3 * time.Minute, Hint: "`studio image build --rebuild` makes the image again"}
	cloneWait   = vmctl.Wait{For: "the snapshot to resume", Deadline: time.Minute, Hint: "`studio cache clear` has it made again"}
)

// boot starts the image from cold.
func (p *Provider) boot(ctx context.Context, pl plan, spec vmctl.Spec) (*desktop, error) {
	stage := "booting"
	if pl.Accel == software {
		stage += " under software emulation, which is slow"
	}
	spec.Progress(stage)
	return p.bringUp(ctx, func(ctx context.Context, d *desktop) (err error) {
		if d.saved, err = p.furnish(ctx, pl, d.work); err != nil {
			return err
		}
		d.saved.Date = spec.Date
		if err := d.launch(ctx, booting); err != nil {
			return err
		}
		if pl.Own != "" {
			return within(ctx, ownBootWait, func(ctx context.Context) error {
				if err := d.connectOwn(ctx, spec); err != nil {
					return err
				}
				spec.Progress("warming up")
				return d.warmOwn(ctx)
			})
		}
		if err := within(ctx, bootWait, func(ctx context.Context) error { return d.wake(ctx, time.Time{}) }); err != nil {
			return err
		}
		spec.Progress("starting the desktop")
		return within(ctx, desktopWait, func(ctx context.Context) error {
			if err := d.connectHelper(ctx, spec); err != nil {
				return err
			}
			spec.Progress("warming up")
			return d.warmUp(ctx)
		})
	})
}

// clone starts a copy-on-write clone of a snapshot.
func (p *Provider) clone(ctx context.Context, shelf cache.Shelf, id string, spec vmctl.Spec) (*desktop, error) {
	return p.bringUp(ctx, func(ctx context.Context, d *desktop) error {
		if _, err := d.work.Borrow(shelf, id, &d.saved); err != nil {
			return fmt.Errorf("the snapshot %w", err)
		}
		pl := d.saved.Plan
		if stamp, _ := stampOf(pl.Own); pl.Own != "" && stamp != pl.Stamp {
			return fmt.Errorf("the snapshot rests on the image %s, which has since been changed or moved", pl.Own)
		}
		if pl.Network != spec.Network || pl.Screen != spec.Screen {
			return errors.New("the snapshot was taken with another screen size or network setting")
		}
		spec.Progress("resuming a snapshot")
		return within(ctx, cloneWait, func(ctx context.Context) error {
			if err := d.launch(ctx, cloning); err != nil {
				return err
			}
			if pl.Own != "" {
				return d.connectOwn(ctx, spec)
			}
			var clock time.Time
			if spec.Date == "" || spec.Date != d.saved.Date { // otherwise it runs on, and never backwards
				clock, d.saved.Date = clockFor(spec.Date), spec.Date
			}
			if err := d.wake(ctx, clock); err != nil {
				return err
			}
			return d.connectHelper(ctx, spec)
		})
	})
}

// bringUp gives a desktop once the steps have made it ready, and leaves nothing behind if they fail.
func (p *Provider) bringUp(ctx context.Context, steps func(context.Context, *desktop) error) (*desktop, error) {
	work, err := p.cache.NewWork()
	if err != nil {
		return nil, err
	}
	d := newDesktop(p, work)
	starting, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.life, cancel)()
	if err := steps(starting, d); err != nil {
		if d.life.Err() != nil {
			err = context.Cause(d.life)
		}
		err = d.release(err)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, err
	}
	go d.supervise()
	return d, nil
}

func (d *desktop) launch(ctx context.Context, as role) (err error) {
	if err := d.saved.makeWritable(ctx, d.work); err != nil {
		return err
	}
	if d.machine, err = launch(ctx, d.saved, d.work, as); err != nil {
		return err
	}
	go d.watchMachine()
	if as == cloning {
		if err := d.machine.transfer(ctx, "migrate-incoming", d.work.Path(stateFile), os.O_RDONLY); err != nil {
			return err
		}
	}
	return d.machine.do(ctx, "cont", nil)
}

// within gives work the wait's deadline.
func within(ctx context.Context, wait vmctl.Wait, work func(context.Context) error) error {
	return wait.Until(ctx, func(ctx context.Context) (bool, error) { return true, work(ctx) })
}
