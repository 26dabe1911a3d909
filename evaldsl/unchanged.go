package evaldsl

import (
	"context"
	"fmt"
	"slices"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

func except(parts ...lang.Address) *lang.Exceptions { return &lang.Exceptions{Addresses: parts} }

func unchanged(call *lang.Call, part lang.Address, exceptions ...*lang.Exceptions) (bool, error) {
	const mostNoted = 10
	s, r := call.Host.(*session), ReaderNamed(part.Reader)
	source := SourceOf(r, part.Arg)
	var excepted []facts.Path
	for _, e := range exceptions {
		for _, address := range e.Addresses {
			if SourceOf(ReaderNamed(address.Reader), address.Arg) != source {
				return false, fault.Undecided(fmt.Errorf("an exception is not in %s", source))
			}
			excepted = append(excepted, address.Path)
		}
	}
	before, err := s.read(call.Context, lang.Before, r, part.Arg)
	if err == nil {
		err = reach(call.Context, before, source, part.Path)
	}
	if err != nil {
		return false, fault.Undecided(fmt.Errorf("at the start, %w", err))
	}
	after, err := s.read(call.Context, lang.Judged, r, part.Arg)
	if err != nil {
		return false, err
	}
	if err := reach(call.Context, after, source, part.Path); err != nil {
		return false, err
	}

	changes := 0
	for change := range facts.Diff(before, after, facts.Options{Incidental: part.Incidental, Skip: func(path facts.Path) bool {
		return !part.Path.Meets(path) || slices.ContainsFunc(excepted, func(e facts.Path) bool { return e.Covers(path) })
	}}) {
		if change.Kind == facts.Reordered && !part.Path.Covers(change.Path) {
			continue // of a list that only holds the part
		}
		call.Note(change.Path.Address(source.String()), describeChange(change))
		if changes++; changes == mostNoted {
			break
		}
	}
	return changes == 0, nil
}

// reach checks that the part is there, as far as its first pattern: nothing would otherwise pass for unchanged.
func reach(ctx context.Context, value any, source Source, path facts.Path) (err error) {
	for i, step := range path {
		if spanner, ok := value.(facts.Spanner); step.Name == facts.Wildcard || ok && spanner.Spans(step.Name, step.Name) {
			break
		}
		if value, err = facts.Member(ctx, value, step.Key()); err != nil {
			return fmt.Errorf("%s %w", path[:i].Address(source.String()), err)
		}
	}
	return nil
}

func describeChange(c facts.Change) string {
	switch c.Kind {
	case facts.Added:
		return "was added"
	case facts.Removed:
		return "was removed"
	case facts.Reordered:
		return "is in another order"
	default:
		return fmt.Sprintf("was %s, is %s", facts.Brief(c.Before), facts.Brief(c.After))
	}
}
