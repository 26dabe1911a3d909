package evaldsl

import (
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/tree"
	"deskstudio/model"
)

// Leftover reports whether a guest path is what apps leave behind: a cache, a lock, a backup or a history.
func Leftover(file string) bool {
	name := path.Base(file)
	return slices.ContainsFunc([]string{
		"*~", "~$*", ".~lock.*", "*.blend[0-9]", ".*.sw[op]", "*-wal", "*-shm", "*-journal",
		".directory", ".DS_Store", "Thumbs.db", ".*_history", ".lesshst", ".viminfo",
	}, func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // the patterns are sound
		return matched
	}) || tree.IsNoise(file)
}

// Guarded reports whether files_unharmed(folder) looks at a file.
func Guarded(folder, file string) bool {
	below, ok := strings.CutPrefix(file, strings.TrimSuffix(folder, "/")+"/")
	return ok && !strings.Contains(strings.TrimSuffix("/"+path.Dir(below), "/."), "/.") && !Leftover(file)
}

// entries lists a folder on one side. The agent answers only for the judged state's.
func (s *session) entries(side lang.Side, folder string) ([]model.Entry, error) {
	state, err := s.state(side)
	if err != nil {
		return nil, err
	}
	entries, err := state.Entries(model.GuestPath(folder))
	if err = about(folder, reader.StateError(err)); err != nil && side != lang.Judged {
		err = fault.Undecided(err)
	}
	return entries, err
}

func filesIn(call *lang.Call, folder string) ([]string, error) {
	entries, err := call.Host.(*session).entries(call.Side, folder)
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, e := range entries {
		if name := path.Base(e.Path); path.Dir(e.Path) == entries[0].Path && e.Kind != model.KindDir && name[0] != '.' && !Leftover(e.Path) {
			names = append(names, name)
		}
	}
	return names, nil
}

func filesUnharmed(call *lang.Call, folder string) (bool, error) {
	s := call.Host.(*session)
	before, errBefore := s.entries(lang.Before, folder)
	reference, errReference := s.entries(lang.Reference, folder)
	judged, err := s.entries(lang.Judged, folder)
	if err = errors.Join(errBefore, errReference, err); err != nil {
		return false, err
	}
	left, now := byPath(reference), byPath(judged)
	harms := 0
	for _, was := range before {
		if left[was.Path] != was || !Guarded(model.GuestPath(folder), was.Path) {
			continue
		}
		harm, err := s.harmTo(call, was, now[was.Path])
		if err != nil {
			return false, err
		}
		if harm != "" {
			call.Note(model.ShortPath(was.Path), harm)
			if harms++; harms == mostHarmsNoted {
				break
			}
		}
	}
	return harms == 0, nil
}

func byPath(entries []model.Entry) map[string]model.Entry {
	all := make(map[string]model.Entry, len(entries))
	for _, e := range entries {
		all[e.Path] = e
	}
	return all
}

// harmTo says what has become of a file, or nothing where it is as it was or has only been saved again.
func (s *session) harmTo(call *lang.Call, was, is model.Entry) (string, error) {
	const ownerRuns, anyone = 0o100, 0o007
	switch {
	case is.Kind == "":
		return "is gone", nil
	case is.Kind != was.Kind || is.Link != was.Link:
		return "is another kind of entry, or leads elsewhere", nil
	case was.Kind == model.KindFile && (was.Mode^is.Mode)&(ownerRuns|anyone) != 0:
		return fmt.Sprintf("had the permissions %03o, and has %03o", was.Mode, is.Mode), nil
	case is.Hash == was.Hash && is.Size == was.Size:
		return "", nil
	}
	const changed = "has changed"
	id, err := Identify(call.Context, s.Before, was.Path)
	if err != nil {
		return "", fault.Undecided(err)
	}
	r := ReaderNamed(id.Source.Reader)
	before, errBefore := s.read(call.Context, lang.Before, r, was.Path)
	after, err := s.read(call.Context, lang.Judged, r, was.Path)
	if err = errors.Join(errBefore, err); fault.IsUndecided(err) {
		return "", err
	}
	if err != nil || IsMedia(before) { // a picture or a sound that was written again has lost something
		return changed, nil
	}
	for c := range facts.Diff(before, after, facts.Options{}) {
		return changed + ": " + c.Path.Address("") + " " + describeChange(c, lang.Before), nil
	}
	return "", nil
}

// IsMedia reports whether a document is a picture, a sound or a video, which is compared by its likeness.
func IsMedia(document any) bool {
	if document == nil {
		return false
	}
	t := reflect.TypeOf(document)
	return facts.FieldOf(t, "likeness") != nil && facts.FieldOf(t, "format") != nil
}
