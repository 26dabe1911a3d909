package stage

import (
	"context"
	"errors"
	"fmt"
	"io"

	"deskstudio/model"
	"deskstudio/vmctl"
)

func isSingle(provider vmctl.Provider) bool {
	_, ok := provider.(vmctl.Single)
	return ok
}

// runInPlace answers run() where there is only the user's own machine. Putting another state's files on it
// would destroy what is there, so only the state that it is in can be asked about.
func (p *prober) runInPlace(ctx context.Context, state model.State, command string) (model.Reading, error) {
	if p.now == nil || state != model.State(p.now) {
		return model.Reading{}, fmt.Errorf("the reading %w, and an attached desktop runs a command only on its own files, "+
			"with no private ones, while a run is recorded or replayed", model.ErrOutsideExtent)
	}
	return p.guest.Run(ctx, vmctl.Command{Line: command})
}

// irreplaceable reports whether the user's own machine has a file at the path that no reset would bring back.
func (s *Stage) irreplaceable(ctx context.Context, path string) bool {
	single, ok := s.provider.(vmctl.Single)
	return ok && !single.Resets() && !errors.Is(s.guest.Get(ctx, path, io.Discard), model.ErrAbsent)
}
