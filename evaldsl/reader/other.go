package reader

import (
	"fmt"

	"deskstudio/model"
)

// Other reads another regular file of the state, for a reader whose document is made of several. Its errors name the
// file, and one for a file that is not there is an absence.
func Other[Part any](in *Input, path string, read func(*Input) (Part, error)) (part Part, err error) {
	other := &Input{Context: in.Context, State: in.State, Prober: in.Prober, Arg: model.GuestPath(path)}
	defer other.Close()
	other.Entry, err = in.State.Stat(other.Arg)
	if err = StateError(err); err == nil && other.Entry.Kind != model.KindFile {
		err = model.ErrNotRegular
	}
	if err == nil {
		part, err = read(other)
	}
	if err != nil {
		return part, fmt.Errorf("%s %w", model.ShortPath(other.Arg), err)
	}
	return part, nil
}
