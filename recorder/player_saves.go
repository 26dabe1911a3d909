package recorder

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// How long a step has to begin writing what it wrote when it was recorded. Hidden files are mostly
// settings, which programs write when they please.
const (
	documentPatience = 20 * time.Second
	hiddenPatience   = time.Second
)

// saving is what a step is expected to write.
type saving struct {
	extent model.Extent
	before []model.Entry
	due    []string // the paths that do not yet hold what was recorded
}

func (p *Player) expectSaved(ctx context.Context, step model.Step) (*saving, error) {
	if len(step.Saved) == 0 {
		return nil, nil
	}
	s := &saving{extent: model.Extent{Roots: step.Saved}, due: slices.Clone(step.Saved)}
	var err error
	if s.before, err = p.desktop.Guest().List(ctx, s.extent); err != nil {
		return nil, err
	}
	if state, err := model.LoadSnapshot(p.store, step.State); err == nil { // a bundle may leave it out
		s.due = slices.DeleteFunc(s.due, func(path string) bool {
			recorded, err := state.Stat(path)
			return err == nil && slices.Contains(s.before, recorded)
		})
	}
	return s, nil
}

// awaitSaved waits for the previous step's files. One that never comes is left for the checks to miss.
func (p *Player) awaitSaved(ctx context.Context) error {
	s := p.saving
	if p.saving = nil; s == nil {
		return nil
	}
	look := func(ctx context.Context) ([]model.Entry, []string, error) {
		files, err := p.desktop.Guest().List(ctx, s.extent)
		return files, differing(s.before, files), err
	}
	wait := vmctl.Wait{For: "the step's files", Deadline: p.pace.of(hiddenPatience)}
	documents := slices.DeleteFunc(slices.Clone(s.due), func(path string) bool { return strings.Contains(path, "/.") })
	if len(documents) > 0 {
		s.due, wait.Deadline = documents, p.pace.of(documentPatience)
	}
	if err := comeToRest(ctx, p.desktop, 0); err != nil {
		return err
	}
	err := wait.Until(ctx, func(ctx context.Context) (bool, error) {
		_, changed, err := look(ctx)
		return !slices.ContainsFunc(s.due, func(path string) bool { return !slices.Contains(changed, path) }), err
	})
	if _, ranOut := errors.AsType[*vmctl.TimeoutError](err); err != nil && (!ranOut || ctx.Err() != nil) {
		return err
	}
	return awaitWritten(ctx, p.desktop, look)
}
