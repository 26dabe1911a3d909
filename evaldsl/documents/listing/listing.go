// Package listing is the document for a set of files: a folder's, or an archive's. It imports model, facts, fault, reader, css and html.
package listing

import (
	"fmt"

	"github.com/bmatcuk/doublestar/v4"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// Listing is files by their paths, which are relative and have / between their parts.
type Listing struct {
	Files *ByPath[Member] `expr:"files" help:"Every file and link at any depth, by its path from here, such as \"docs/a.txt\"."`
	_     facts.Method    `expr:"glob" help:"The files whose paths match a pattern with *, **, ? or {a,b}, sorted by path."`
}

// Glob lists the files that match.
func (l *Listing) Glob(pattern string) ([]*Member, error) {
	if !doublestar.ValidatePattern(pattern) {
		return nil, fault.Undecided(fmt.Errorf("%q is not a pattern", pattern))
	}
	found := []*Member{}
	for path := range l.Files.Keys() {
		if doublestar.MatchUnvalidated(pattern, path) {
			found = append(found, l.Files.items[path])
		}
	}
	return found, nil
}
