package qemu

import (
	"context"
	"errors"
	"os"

	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/cache"
)

// place is where in the cache a snapshot goes.
type place struct {
	shelf     cache.Shelf
	id, label string
}

// Snapshot implements vmctl.Snapshotter.
func (d *desktop) Snapshot(ctx context.Context, id vmctl.SnapshotID) error {
	var places []place
	if id.Name != "" {
		places = append(places, place{cache.Named, d.provider.namedID(id.Name), id.Name})
	}
	if id.Key != "" && !d.provider.opts.Cold {
		places = append(places, place{cache.Saved, d.saved.Plan.savedID(id.Key), "in a task: " + d.saved.Plan.Label})
	}
	if len(places) == 0 {
		return nil
	}
	return d.save(ctx, places...)
}

func (d *desktop) save(ctx context.Context, places ...place) error {
	d.saving.Lock()
	defer d.saving.Unlock()
	store := d.provider.cache
	work, err := store.NewWork()
	if err != nil {
		return err
	}
	defer work.Close()
	err = d.dump(ctx, work)
	s := d.saved
	s.Layers++
	for _, p := range places {
		if err == nil {
			err = work.Commit(p.shelf, p.id, p.label, s, append(s.fixedFiles(), ramFile, stateFile)...)
		}
	}
	switch {
	case err == nil:
		return store.Trim(places[len(places)-1].id)
	case d.life.Err() != nil:
		return context.Cause(d.life)
	default:
		return store.Explain(err)
	}
}

// dump writes a snapshot's files. A clone's memory is partly its snapshot's file and partly its own, so it is moved
// to a second QEMU whose memory is a new file; that one then writes the devices' state.
func (d *desktop) dump(ctx context.Context, work *cache.Work) error {
	if err := work.Link(d.work, d.saved.fixedFiles()...); err != nil {
		return err
	}
	if err := errors.Join(d.saved.makeVars(work), os.WriteFile(work.Path(ramFile), nil, 0o600)); err != nil {
		return err
	}
	receiver, err := launch(ctx, d.saved, work, receiving)
	if err != nil {
		return err
	}
	err = d.handOver(ctx, receiver, work)
	if err == nil {
		err = receiver.transfer(ctx, "migrate", work.Path(stateFile), os.O_WRONLY|os.O_CREATE)
	}
	if receiver.stop(); err != nil {
		return receiver.explain(err)
	}
	return nil
}

// handOver copies the machine's memory and disk while it stands still. Whatever happens, it carries on afterwards.
func (d *desktop) handOver(ctx context.Context, receiver *machine, work *cache.Work) (err error) {
	defer func() { err = errors.Join(err, d.carryOn()) }()
	if err := d.machine.do(ctx, "stop", nil); err != nil {
		return err
	}
	in, out, err := socketPair()
	if err != nil {
		return err
	}
	if err = receiver.migrate(ctx, "migrate-incoming", in, true); err == nil {
		err = d.machine.migrate(ctx, "migrate", out, true)
	}
	// With ours closed, each QEMU sees it if the other dies.
	if err := errors.Join(err, in.Close(), out.Close()); err != nil {
		return err
	}
	if err := d.machine.awaitMigration(ctx); err != nil {
		return err
	}
	if err := work.Copy(d.work.Path(topFile), layerFile(d.saved.Layers)); err != nil {
		return err
	}
	return receiver.awaitMigration(ctx)
}

func (d *desktop) carryOn() error {
	err := d.machine.do(d.life, "migrate_cancel", nil)
	if err == nil {
		_ = d.machine.awaitMigration(d.life) // only its end matters
		err = d.machine.do(d.life, "cont", nil)
	}
	if err != nil {
		d.lose(err)
	}
	return err
}
