package model

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

func byPath(a, b Entry) int { return strings.Compare(a.Path, b.Path) }

// FilesDigest identifies a state's files, whatever its readings, extent and kind of desktop.
func FilesDigest(s State) (Hash, error) {
	entries, err := s.Entries("/")
	if err != nil {
		return "", err
	}
	var list bytes.Buffer
	for _, e := range entries {
		fmt.Fprintf(&list, "%s\x00%s %o %d %s %s\x00", e.Path, e.Kind, e.Mode, e.Size, e.Hash, e.Link)
	}
	return HashOf(list.Bytes()), nil
}

// DiffEntries gives the entries of after that are new or different, and those of before that are gone, each sorted by path.
func DiffEntries(before, after []Entry) (changed, removed []Entry) {
	old := make(map[string]Entry, len(before))
	for _, e := range before {
		old[e.Path] = e
	}
	for _, e := range after {
		if old[e.Path] != e {
			changed = append(changed, e)
		}
		delete(old, e.Path)
	}
	for _, e := range old {
		removed = append(removed, e)
	}
	slices.SortFunc(changed, byPath)
	slices.SortFunc(removed, byPath)
	return changed, removed
}
