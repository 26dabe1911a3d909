package reader

import (
	"context"
	"errors"
	"fmt"
	"io"

	"deskstudio/evaldsl/fault"
	"deskstudio/model"
)

// MaxBytes is the largest file that Input.Bytes gives. A format whose files are larger reads them through ReadAt.
const MaxBytes = 128 << 20

// Prober takes a reading that a state lacks.
type Prober interface {
	Take(ctx context.Context, state model.State, key model.ReadingKey) (model.Reading, error)
}

// Input is one thing to read. It is valid until the reader returns, and a cached document must not keep it.
type Input struct {
	Context  context.Context
	State    model.State
	Prober   Prober          // may be nil
	Messages []model.Message // the conversation
	Arg      string          // an absolute guest path, unless the subject is Text
	Entry    model.Entry     // what the path leads to
	// Weight is roughly the memory that the document holds. Bytes adds to it; a format that inflates its file adds more.
	Weight int64

	content   model.Content
	data      []byte
	hostFault error
}

// StateError sorts an error of a State: one that is not about the guest's files leaves the verdict open.
// The guest's own are reduced to their cause, so that the caller can name the path as the author wrote it.
func StateError(err error) error {
	for _, known := range []error{model.ErrAbsent, model.ErrNotRegular, model.ErrTooLarge, model.ErrUnreadable, model.ErrOutsideExtent} {
		if errors.Is(err, known) {
			return known
		}
	}
	if err != nil {
		return fault.Undecided(err)
	}
	return nil
}

func (in *Input) note(err error) error {
	if fault.IsUndecided(err) {
		in.hostFault = err
	}
	return err
}

// Err is the fault of the host that some read has met, if one has.
func (in *Input) Err() error { return in.hostFault }

// ReadAt reads the file's content, which is Entry.Size long.
func (in *Input) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, io.ErrUnexpectedEOF // an offset taken from a damaged file
	}
	if in.content == nil {
		if in.content, err = in.State.Open(in.Arg); err != nil {
			in.content = nil
			return 0, in.note(StateError(err))
		}
	}
	if n, err = in.content.ReadAt(p, offset); err != nil && !errors.Is(err, io.EOF) {
		err = in.note(StateError(err))
	}
	return n, err
}

// Head gives the file's first bytes, for a signature.
func (in *Input) Head() []byte {
	head := make([]byte, 512)
	n, _ := in.ReadAt(head, 0) // a short file is no error, and Err keeps a fault
	return head[:n]
}

// Bytes gives the whole file.
func (in *Input) Bytes() ([]byte, error) {
	if in.data != nil {
		return in.data, nil
	}
	if in.Entry.Size > MaxBytes {
		return nil, fmt.Errorf("%w: it has %d MB, and the limit is %d MB", model.ErrTooLarge, in.Entry.Size>>20, MaxBytes>>20)
	}
	data := make([]byte, in.Entry.Size)
	n, err := in.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	in.data = data[:n]
	in.Weight += 4 * int64(n)
	return in.data, nil
}

// Sibling gives the content of the file whose name adds one of the Spec's Siblings, or nil when there is none.
func (in *Input) Sibling(suffix string) ([]byte, error) {
	entry, err := in.State.Stat(in.Arg + suffix)
	if err = StateError(err); fault.IsAbsent(err) {
		return nil, nil
	} else if err != nil {
		return nil, in.note(err)
	}
	sibling := Input{Context: in.Context, State: in.State, Arg: in.Arg + suffix, Entry: entry}
	defer sibling.Close()
	data, err := sibling.Bytes()
	in.Weight += sibling.Weight
	return data, in.note(err)
}

// Reading gives what the state has captured, or else asks the prober.
// An outside program is a model.ReadingRun: it runs on a throw-away desktop that has the state's files, never on the host.
func (in *Input) Reading(key model.ReadingKey) (model.Reading, error) {
	reading, ok := in.State.Reading(key)
	if !ok {
		if in.Prober == nil {
			return reading, in.note(fault.Undecided(errors.New("was not captured, and there is no desktop to ask")))
		}
		var err error
		if reading, err = in.Prober.Take(in.Context, in.State, key); err != nil {
			return reading, in.note(fault.Undecided(err))
		}
	}
	if reading.Limit != "" {
		return reading, fmt.Errorf("broke a limit: %s", reading.Limit)
	}
	in.Weight += 4 * int64(len(reading.Stdout))
	return reading, nil
}

// Close releases the file.
func (in *Input) Close() {
	if in.content != nil {
		_ = in.content.Close() // it was only read
		in.content = nil
	}
}
