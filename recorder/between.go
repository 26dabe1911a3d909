package recorder

import (
	"context"

	"deskstudio/model"
)

// Between lets the last step take effect, and holds input back while work is done with a copy of the run so far.
func (r *Recorder) Between(ctx context.Context, work func(*model.Run) error) error {
	return r.between(ctx, func() error {
		if err := r.conclude(ctx, false); err != nil {
			return err
		}
		return work(r.journal.copy())
	})
}
