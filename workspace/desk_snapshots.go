package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// TakesSnapshots reports whether this kind of desktop has the methods below.
func (d *Desk) TakesSnapshots() bool {
	_, ok := d.provider.(vmctl.SnapshotKeeper)
	return ok
}

// snapshotPrefix keeps one task's names apart from another's.
func (d *Desk) snapshotPrefix() string { return d.doc.Task().ID + "/" }

// Snapshots lists the task's named snapshots, the oldest first.
func (d *Desk) Snapshots() []vmctl.Snapshot {
	keeper, ok := d.provider.(vmctl.SnapshotKeeper)
	if !ok {
		return nil
	}
	var own []vmctl.Snapshot
	for _, snapshot := range keeper.Snapshots() {
		if snapshot.Name, ok = strings.CutPrefix(snapshot.Name, d.snapshotPrefix()); ok {
			own = append(own, snapshot)
		}
	}
	return own
}

// TakeSnapshot saves the desktop under a name that no other of the task's has. One that is taken during a recording
// is also where recording again from that step starts.
func (d *Desk) TakeSnapshot(ctx context.Context, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("give the snapshot a name")
	}
	for _, snapshot := range d.Snapshots() {
		if snapshot.Name == name {
			return fmt.Errorf("there is already a snapshot called %q; delete it, or choose another name", name)
		}
	}
	return d.do(ctx, func(ctx context.Context) error {
		s := d.currentStage()
		if s == nil {
			return errDeskOff
		}
		d.announce(DeskBusy, "taking a snapshot")
		if err := d.drainInput(ctx); err != nil {
			return err
		}
		id := vmctl.SnapshotID{Name: d.snapshotPrefix() + name}
		r := d.currentRecording()
		if r == nil {
			return s.Snapshot(ctx, id)
		}
		return r.Between(ctx, func(run *model.Run) error {
			if keys := d.stepKeys(run); len(keys) > 0 {
				id.Key = keys[len(keys)-1]
			}
			return s.Snapshot(ctx, id)
		})
	})
}

// RestoreSnapshot replaces the desktop, if there is one, with a clone of a named snapshot.
func (d *Desk) RestoreSnapshot(ctx context.Context, name string) error {
	if !slices.ContainsFunc(d.Snapshots(), func(s vmctl.Snapshot) bool { return s.Name == name }) {
		return fmt.Errorf("%w: %q", vmctl.ErrNoSnapshot, name)
	}
	return d.do(ctx, func(ctx context.Context) error {
		return d.resume(ctx, vmctl.SnapshotID{Name: d.snapshotPrefix() + name})
	})
}

// resume starts from a snapshot. What had been done by then is to count as the author's work and not as the setup's,
// so the baseline comes from a look at the finished setup first.
func (d *Desk) resume(ctx context.Context, from vmctl.SnapshotID) error {
	if err := d.reset(ctx); err != nil && (d.currentStage() == nil || !errors.As(err, new(*stage.StepError))) {
		return err
	}
	d.mu.Lock()
	baseline := d.baseline
	d.mu.Unlock()
	err := d.resetTo(ctx, from)
	d.set(func() { d.baseline = baseline })
	return err
}

// DeleteSnapshot removes a named snapshot. A desktop that came from it carries on.
func (d *Desk) DeleteSnapshot(name string) error {
	keeper, ok := d.provider.(vmctl.SnapshotKeeper)
	if !ok {
		return vmctl.ErrNoSnapshot
	}
	defer d.notify()
	return keeper.DeleteSnapshot(d.snapshotPrefix() + name)
}

// stepKeys gives, for each step of a run, the key of a snapshot taken just after it. There are none where the desktop
// takes no snapshots, or the run's states come from another setup or another kind of desktop.
func (d *Desk) stepKeys(run *model.Run) []string {
	pack := d.doc.Pack()
	if !d.TakesSnapshots() || run.Desktop != d.provider.Kind() {
		return nil
	}
	if basis, err := stage.Basis(pack); err != nil || basis != run.Basis {
		return nil
	}
	key := fmt.Sprint(run.Basis, run.Start, pack.Task.Date)
	keys := make([]string, len(run.Steps))
	for i, step := range run.Steps {
		key = string(model.HashOf(fmt.Appendf(nil, "%s %#v", key, step.Action)))
		keys[i] = key
	}
	return keys
}
