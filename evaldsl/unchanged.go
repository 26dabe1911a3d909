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
	return matches(call, lang.Before, part, exceptions)
}

func likeReference(call *lang.Call, part lang.Address, exceptions ...*lang.Exceptions) (bool, error) {
	return matches(call, lang.Reference, part, exceptions)
}

// matches reports whether a part is the same in the judged state as on another side, and notes how it differs.
func matches(call *lang.Call, side lang.Side, part lang.Address, exceptions []*lang.Exceptions) (bool, error) {
	const mostNoted = 10
	s, r := call.Host.(*session), ReaderNamed(part.Reader)
	source := SourceOf(r, part.Arg)
	excepted, err := exceptedIn(source, exceptions)
	if err != nil {
		return false, err
	}
	before, err := s.read(call.Context, side, r, part.Arg)
	if err == nil {
		err = reach(call.Context, before, source, part.Path, 0, true)
	}
	if err != nil {
		where := map[lang.Side]string{lang.Before: "at the start", lang.Reference: "in the reference"}[side]
		return false, fault.Undecided(fmt.Errorf("%s, %w", where, err))
	}
	after, err := s.read(call.Context, lang.Judged, r, part.Arg)
	if err != nil {
		return false, err
	}
	if err := reach(call.Context, after, source, part.Path, 0, false); err != nil {
		return false, err
	}

	changes := 0
	for change := range facts.Diff(before, after, facts.Options{Incidental: part.Incidental, Skip: func(path facts.Path) bool {
		return !part.Path.Meets(path) || slices.ContainsFunc(excepted, func(e facts.Path) bool { return e.Covers(path) })
	}}) {
		if change.Kind == facts.Reordered && !part.Path.Covers(change.Path) {
			continue // of a list that only holds the part
		}
		address := change.Path.Address(source.String())
		expected, actual := sidesOf(change)
		call.Note(address, describeChange(change, side))
		call.Mismatch(address, expected, actual)
		if changes++; changes == mostNoted {
			break
		}
	}
	return changes == 0, nil
}

func exceptedIn(source Source, exceptions []*lang.Exceptions) (paths []facts.Path, err error) {
	for _, e := range exceptions {
		for _, address := range e.Addresses {
			if SourceOf(ReaderNamed(address.Reader), address.Arg) != source {
				return nil, fault.Undecided(fmt.Errorf("an exception is not in %s", source))
			}
			paths = append(paths, address.Path)
		}
	}
	return paths, nil
}

// reach checks that the part is there: nothing would otherwise pass for unchanged. With patterns set, it also
// requires that what follows a "*" is in at least one of the items that it stands for.
func reach(ctx context.Context, value any, source Source, path facts.Path, from int, patterns bool) (err error) {
	for i := from; i < len(path); i++ {
		step := path[i]
		if spanner, ok := value.(facts.Spanner); ok && spanner.Spans(step.Name, step.Name) {
			return nil
		}
		if step.Name == facts.Wildcard && patterns {
			return reachAny(ctx, value, source, path, i)
		} else if step.Name == facts.Wildcard {
			return nil
		}
		if value, err = facts.Member(ctx, value, step.Key()); err != nil {
			return fmt.Errorf("%s %w", path[:i].Address(source.String()), err)
		}
	}
	return nil
}

func reachAny(ctx context.Context, container any, source Source, path facts.Path, star int) (err error) {
	items, notList := facts.Items(container)
	if notList != nil {
		keys, ok := facts.Keys(container)
		if !ok {
			return fmt.Errorf("%s is %s, which has no items", path[:star].Address(source.String()), facts.Brief(container))
		}
		items = keys
	}
	for _, item := range items {
		if notList != nil {
			if item, err = facts.Member(ctx, container, item); err != nil {
				continue
			}
		}
		if err = reach(ctx, item, source, path, star+1, true); err == nil {
			break
		}
	}
	return err
}

func describeChange(c facts.Change, side lang.Side) string {
	switch {
	case c.Kind == facts.Reordered:
		return "is in another order"
	case side == lang.Reference:
		expected, actual := sidesOf(c)
		return fmt.Sprintf("is %s, and in the reference %s", actual, expected)
	case c.Kind == facts.Added:
		return "was added"
	case c.Kind == facts.Removed:
		return "was removed"
	}
	return fmt.Sprintf("was %s, is %s", facts.Brief(c.Before), facts.Brief(c.After))
}

func sidesOf(c facts.Change) (before, after string) {
	switch c.Kind {
	case facts.Added:
		return "absent", facts.Brief(c.After)
	case facts.Removed:
		return facts.Brief(c.Before), "absent"
	case facts.Reordered:
		if names, keyed := facts.Keys(c.Before); keyed {
			c.Before = names
			c.After, _ = facts.Keys(c.After)
		}
	}
	return facts.Brief(c.Before), facts.Brief(c.After)
}
