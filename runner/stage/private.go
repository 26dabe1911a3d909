package stage

import (
	"context"
	"errors"
	"path"
	"slices"

	"deskstudio/model"
)

func (s *Stage) markFinished() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finished = true
}

// placePrivate gives the guest the task's private files, for commands that need the running desktop. It does so only
// after Finish, and after the files that the agent left have been captured as state.
func (s *Stage) placePrivate(ctx context.Context, state model.State) error {
	s.mu.Lock()
	finished, list, readings := s.finished, s.task.Private, s.needs.Readings
	s.finished = false
	s.mu.Unlock()
	if !finished || len(list) == 0 {
		return nil
	}
	err := s.putPrivate(ctx, state, list)
	// An agent must not turn its fail into an error by barring the way, where no check needs the files in the guest.
	if slices.ContainsFunc(readings, func(key model.ReadingKey) bool { return key.Kind == model.ReadingLive }) {
		return err
	}
	return ctx.Err()
}

func (s *Stage) putPrivate(ctx context.Context, state model.State, list []model.PrivateFile) error {
	judged := model.NewPrivate(s.pack.Files, list).Over(state)
	for _, file := range list {
		// The first thing on the way that is no real folder goes, or else whatever is at the path itself.
		doomed := file.Target()
		for dir := path.Dir(doomed); dir != "/"; dir = path.Dir(dir) {
			if entry, err := state.Stat(dir); errors.Is(err, model.ErrAbsent) || err == nil && (entry.Kind != model.KindDir || entry.Path != dir) {
				doomed = dir
			}
		}
		if err := s.guest.Remove(ctx, doomed); err != nil && !errors.Is(err, model.ErrAbsent) {
			return err
		}
	}
	for _, file := range list {
		entries, err := judged.Entries(file.Target())
		for i := 0; i < len(entries) && err == nil; i++ {
			err = s.putEntry(ctx, judged, entries[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Stage) putEntry(ctx context.Context, state model.State, entry model.Entry) error {
	if entry.Kind == model.KindDir {
		return s.guest.Mkdir(ctx, entry.Path, entry.Mode)
	}
	content, err := state.Open(entry.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	return s.guest.Put(ctx, entry.Path, entry.Mode, content)
}
