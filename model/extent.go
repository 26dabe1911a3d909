package model

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Covers reports whether a state of this extent knows about path.
// A root, a kept path and a pattern's match each stand for everything below them too.
func (e Extent) Covers(path string) bool {
	path = GuestPath(path)
	if !withinAny(path, e.Roots) || matchesAny(path, e.Never) {
		return false
	}
	return withinAny(path, e.Keep) || !matchesAny(path, e.Skip)
}

// Skips reports whether nothing at or below path is covered, so that a walker need not descend.
func (e Extent) Skips(path string) bool {
	path = GuestPath(path)
	coveredBelow := func(p string) bool { return within(p, path) && e.Covers(p) }
	return !e.Covers(path) && !slices.ContainsFunc(e.Roots, coveredBelow) && !slices.ContainsFunc(e.Keep, coveredBelow)
}

func withinAny(path string, dirs []string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return within(path, dir) })
}

func matchesAny(path string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.TrimSuffix(pattern, "/**")
		meta := strings.IndexAny(pattern, `*?[{\`)
		if meta < 0 {
			return within(path, pattern)
		}
		if !strings.HasPrefix(path, strings.TrimSuffix(pattern[:meta], "/")) {
			return false
		}
		// Both, because "a*/**" does not match "a" itself.
		return doublestar.MatchUnvalidated(pattern, path) || doublestar.MatchUnvalidated(pattern+"/**", path)
	})
}
