package evaldsl

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Prober takes a reading. It is asked only for what the state lacks.
type Prober = reader.Prober

// Evidence is all that a verdict depends on.
type Evidence struct {
	State     model.State
	Before    model.State // this episode's own start; may be nil
	Reference model.State // the reference's last state; may be nil
	Messages  []model.Message
	Prober    Prober // may be nil

	// Phases is the state at the end of each phase, as Run.PhaseEnd names them. A check that belongs to a phase is
	// judged on State where this has none, and so is one of the task's last phase, which ends with the episode.
	Phases []model.State
	// GaveUp says that the agent's last action was fail.
	GaveUp bool
	// Files is TaskPack.Files. A task that has private files cannot be judged without it.
	Files fs.FS

	// Documents stand in for what State holds, so that a copy made by facts.With can be judged without being saved.
	// The hash of such a document's file changes too. Commands still see the real file.
	Documents map[Source]any
	// OnRead, if set, is told of each document that is read from State, once in a judgement.
	OnRead func(Source)
}

// Source is a reader and its argument: the root of a fact's address. SourceOf gives its one spelling.
type Source struct {
	Reader string
	Arg    string
}

// SourceOf is the source that r reads for arg.
func SourceOf(r *reader.Reader, arg string) Source {
	if namesPath(r) {
		arg = model.ShortPath(model.GuestPath(arg))
	}
	return Source{Reader: r.Name, Arg: arg}
}

func namesPath(r *reader.Reader) bool { return r.Subject == reader.Content || r.Subject == reader.Path }

// String is the expression that reads the document.
func (s Source) String() string {
	if s.Arg == "" {
		return s.Reader + "()"
	}
	return s.Reader + "(" + strconv.Quote(s.Arg) + ")"
}

// Read gives the document that the source names in the judged state.
func (e Evidence) Read(ctx context.Context, source Source) (any, error) {
	r := ReaderNamed(source.Reader)
	if r == nil {
		return nil, fmt.Errorf("there is no reader %q", source.Reader)
	}
	return newSession(e).read(ctx, lang.Judged, r, source.Arg)
}

// session is one judgement's view of the evidence: each document is read once.
type session struct {
	Evidence
	seen map[sided]outcome
}

type sided struct {
	side   lang.Side
	source Source
}

type outcome struct {
	document any
	err      error
}

func newSession(e Evidence) *session { return &session{Evidence: e, seen: map[sided]outcome{}} }

func (s *session) state(side lang.Side) (model.State, error) {
	state, missing := s.State, "there is no state to judge"
	switch side {
	case lang.Before:
		state, missing = s.Before, "there is no starting state to compare with"
	case lang.Reference:
		state, missing = s.Reference, "there is no reference run to compare with"
	}
	if state == nil {
		return nil, fault.Undecided(errors.New(missing))
	}
	return state, nil
}

func (s *session) read(ctx context.Context, side lang.Side, r *reader.Reader, arg string) (any, error) {
	if namesPath(r) && arg == "" {
		return nil, errors.New("the path is empty")
	}
	key := sided{side, SourceOf(r, arg)}
	result, ok := s.seen[key]
	if !ok {
		if side == lang.Judged && s.OnRead != nil {
			s.OnRead(key.source)
		}
		result.document, result.err = s.load(ctx, key, r)
		s.seen[key] = result
	}
	return result.document, result.err
}

func (s *session) load(ctx context.Context, key sided, r *reader.Reader) (any, error) {
	if document, ok := s.Documents[key.source]; ok && key.side == lang.Judged {
		return document, nil
	}
	state, err := s.state(key.side)
	if err != nil {
		return nil, err
	}
	in := &reader.Input{Context: ctx, State: state, Prober: s.Prober, Arg: key.source.Arg, Messages: s.Messages}
	defer in.Close()
	if !namesPath(r) {
		document, err := r.Read(in)
		return document, about(key.source.String(), err)
	}
	in.Arg = model.GuestPath(in.Arg)
	if in.Entry, err = state.Stat(in.Arg); err != nil {
		return nil, about(key.source.Arg, reader.StateError(err))
	}
	var document any
	if r.Subject == reader.Content {
		document, err = readContent(r, in)
	} else {
		if key.side == lang.Judged && s.replaces(key.source.Arg) {
			in.Entry.Hash = model.HashOf([]byte("edited " + in.Entry.Hash))
		}
		document, err = r.Read(in)
	}
	return document, about(key.source.Arg, err)
}

func (s *session) replaces(path string) bool {
	for source := range s.Documents {
		if source.Arg == path {
			return true
		}
	}
	return false
}

// about names what an error is about. Readers word theirs to follow a name; anything else follows a colon.
func about(subject string, err error) error {
	if err == nil {
		return nil
	}
	switch verb, _, _ := strings.Cut(err.Error(), " "); verb {
	case "is", "was", "has", "does", "cannot", "broke":
		return fmt.Errorf("%s %w", subject, err)
	}
	return fmt.Errorf("%s: %w", subject, err)
}

func exists(call *lang.Call, path string) (bool, error) {
	state, err := call.Host.(*session).state(call.Side)
	if err != nil {
		return false, err
	}
	if path == "" {
		return false, errors.New("the path is empty")
	}
	_, err = state.Stat(model.GuestPath(path))
	if err = reader.StateError(err); fault.IsAbsent(err) {
		return false, nil
	}
	return err == nil, about(path, err)
}
