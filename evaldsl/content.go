package evaldsl

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// readContent gives the document of a regular file, from the cache if the same bytes have been read before.
func readContent(r *reader.Reader, in *reader.Input) (any, error) {
	if in.Entry.Kind != model.KindFile {
		return nil, model.ErrNotRegular
	}
	if in.Entry.Hash == "" {
		if in.Entry.Size > model.MaxFileSize {
			return nil, model.ErrTooLarge
		}
		return nil, model.ErrUnreadable
	}
	key := r.Name + " " + string(in.Entry.Hash) + " " + path.Ext(in.Arg)
	if r.Readings != nil {
		key += " " + in.State.Desktop() + " " + in.Arg // an outside program sees these too
	}
	for _, suffix := range r.Siblings {
		sibling, err := in.State.Stat(in.Arg + suffix)
		if err = reader.StateError(err); err != nil && !fault.IsAbsent(err) {
			return nil, about("its "+suffix+" file", err)
		}
		key += " " + string(sibling.Hash)
	}
	return documents.get(in.Context, key, func() (any, int64, error) {
		var document any
		var err error
		if r.Detect != nil && !r.Recognises(in) {
			err = misnamed(r, in)
		} else {
			document, err = r.Read(in)
		}
		if err != nil && in.Context.Err() != nil {
			err = fault.Undecided(in.Context.Err()) // however the reader put it, this must not be kept as the file's fault
		}
		return document, in.Weight, err
	})
}

// misnamed says what a file holds instead of r's format.
func misnamed(r *reader.Reader, in *reader.Input) error {
	held := describeContent(in)
	switch {
	case in.Err() != nil:
		return in.Err()
	case r.Claims(in.Arg):
		return fmt.Errorf("is not %s, as its name says: it is %s", r.Format, held)
	}
	return fmt.Errorf("is not %s: it is %s", r.Format, held)
}

func recognise(in *reader.Input) *reader.Reader {
	var found *reader.Reader
	for _, r := range readers() {
		if (found == nil || r.Claims(in.Arg)) && r.Recognises(in) {
			found = r
		}
	}
	return found
}

func describeContent(in *reader.Input) string {
	if in.Entry.Size == 0 {
		return "empty"
	}
	if r := recognise(in); r != nil {
		return r.Format
	}
	if strings.HasPrefix(string(in.Head()), "\xd0\xcf\x11\xe0") {
		return "an Office 97-2003 file, or one that has a password"
	}
	switch kind, _, _ := strings.Cut(http.DetectContentType(in.Head()), ";"); kind {
	case "text/plain":
		return "plain text"
	case "application/zip":
		return "a zip archive that holds something else, or is cut short"
	case "application/octet-stream":
		return "data of an unknown kind"
	default:
		return kind
	}
}

// Identity is how a file is best read.
type Identity struct {
	Source   Source
	Misnamed string // why its content is not what its name says; empty when it is
}

// Identify picks the reader for a file of a state: by its content, else by its name, else file.
func Identify(ctx context.Context, state model.State, name string) (Identity, error) {
	in := &reader.Input{Context: ctx, State: state, Arg: model.GuestPath(name)}
	defer in.Close()
	var err error
	if in.Entry, err = state.Stat(in.Arg); err != nil {
		return Identity{}, about(name, reader.StateError(err))
	}
	if in.Entry.Kind != model.KindFile {
		return Identity{}, about(name, model.ErrNotRegular)
	}
	var id Identity
	found := recognise(in)
	for _, r := range readers() {
		switch {
		case !r.Claims(name) || found != nil && found.Claims(name):
		case found == nil && r.Detect == nil:
			found, id.Misnamed = r, ""
		default:
			id.Misnamed = about(name, misnamed(r, in)).Error()
		}
	}
	if found == nil {
		found = ReaderNamed("file")
	}
	id.Source = SourceOf(found, name)
	return id, in.Err()
}
