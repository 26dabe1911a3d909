package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/templates"
	"deskstudio/vmctl/capture"
)

// LearnNoise has the apps open and save, with no edit, the files that the reference edits: once as they start, and once
// as the reference left them. The two results are kept as runs. Drafts take the first for the start, and the audit
// requires the second to pass. The desk's own desktop is left alone.
func (d *Desk) LearnNoise(ctx context.Context) error {
	reference, err := d.doc.Run(model.ReferenceRun)
	if err != nil {
		return model.ErrNoReference
	}
	start, errStart := d.doc.store.State(reference.Start)
	end, errEnd := d.doc.store.State(reference.Last())
	if err := errors.Join(errStart, errEnd); err != nil {
		return err
	}
	return d.do(ctx, func(ctx context.Context) error {
		if d.currentRecording() != nil {
			return errRecording
		}
		d.announce(DeskBusy, "saving the files with no edit")
		if err := d.doc.Flush(); err != nil {
			return err
		}
		pack := d.doc.Pack()
		runs := map[string]*model.Run{
			model.ResavedRun:    {Expect: model.VerdictFail, Note: "The starting files, opened and saved with no edit."},
			model.SavedAgainRun: {Expect: model.VerdictPass, Note: savedAgainNote(reference), Messages: reference.Messages},
		}
		changed, _ := model.DiffEntries(start.Files, end.Files)
		for name, from := range map[string]*model.Snapshot{model.ResavedRun: start, model.SavedAgainRun: end} {
			state, err := d.saveAgain(ctx, pack, from, start, changed)
			if err != nil {
				return err
			}
			run := runs[name]
			run.Format, run.Basis, run.Start, run.Desktop, run.Screen = model.RunFormat, reference.Basis, reference.Start, reference.Desktop, reference.Screen
			if run.End, err = state.Save(); err != nil {
				return err
			}
		}
		err := d.doc.EditAll("Learn the app's noise", func(_ *model.Task, all map[string]*model.Run) {
			for name, run := range runs {
				all[name] = run
			}
		})
		return errors.Join(err, d.doc.Flush())
	})
}

// savedAgainNote ties the run that is the reference saved again to the reference that it was made from.
func savedAgainNote(reference *model.Run) string {
	return fmt.Sprintf("The reference's files (%.12s), opened and saved again with no edit.", reference.Last())
}

// saveAgain gives a state with its edited documents as their apps write them. It uses a desktop of its own.
func (d *Desk) saveAgain(ctx context.Context, pack *model.TaskPack, from, start *model.Snapshot, changed []model.Entry) (_ *model.Snapshot, err error) {
	apps, err := stage.Apps(pack)
	if err != nil {
		return nil, err
	}
	s, err := stage.Start(ctx, d.provider, pack, d.progress)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Stop()) }()
	if err := capture.Restore(ctx, s.Desktop().Guest(), from); err != nil {
		return nil, err
	}
	var saved []string
	for _, e := range changed {
		app := slices.IndexFunc(apps, func(app *templates.App) bool { return app.CanOpen(e.Path) && app.Save.Keys != "" })
		if _, err := start.Stat(e.Path); err != nil || app < 0 || e.Kind != model.KindFile {
			continue
		}
		if err := s.Do(ctx, model.SetupStep{Kind: model.SetupOpen, Path: e.Path, App: apps[app].ID}); err != nil {
			return nil, err
		}
		if err := s.Do(ctx, model.SetupStep{Kind: model.SetupSave, Path: e.Path}); err != nil {
			return nil, err
		}
		saved = append(saved, e.Path)
	}
	if len(saved) == 0 {
		return nil, errors.New("the reference edits no file that one of the task's apps opens and saves, so there is no noise to learn")
	}
	now, err := s.CaptureWith(ctx, d.doc.store.Store(), nil)
	if err != nil {
		return nil, err
	}
	// Only the documents are taken from this desktop, so that all else, live readings too, is as the run had it.
	files := slices.DeleteFunc(slices.Clone(now.Files), func(e model.Entry) bool { return !slices.Contains(saved, e.Path) })
	state := model.NewSnapshot(d.doc.store.Store(), from.Kind, from.Extent, append(files, from.Files...))
	for _, key := range from.ReadingKeys() {
		if reading, _ := from.Reading(key); key.Kind != model.ReadingRun {
			state.SetReading(key, reading)
		}
	}
	return state, nil
}
