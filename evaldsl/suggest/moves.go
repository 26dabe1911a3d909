package suggest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// moves follows content from one path to another.
type moves struct {
	*drafter
	before, after tree
	byHash        map[model.Hash][]model.Entry // at the start
	moved         map[string]bool              // the paths that content has left
	members       map[model.Hash]packed        // of the starting archives, once asked for
	into          []string                     // the folders that it has come to
}

func newMoves(d *drafter, before, after tree) *moves {
	m := &moves{drafter: d, before: before, after: after, byHash: map[model.Hash][]model.Entry{}, moved: map[string]bool{}}
	for _, e := range before.entries {
		if e.Kind == model.KindFile && e.Hash != "" {
			m.byHash[e.Hash] = append(m.byHash[e.Hash], e)
		}
	}
	return m
}

func (m *moves) gone(p string) bool { _, there := m.after.byPath[p]; return !there }

// origin is the starting file that e is most likely to have come from.
func (m *moves) origin(e model.Entry) (from model.Entry, found bool) {
	best := -1
	for _, candidate := range m.byHash[e.Hash] {
		score := either(m.gone(candidate.Path) && !m.moved[candidate.Path], 2, 0) + either(path.Base(candidate.Path) == path.Base(e.Path), 1, 0)
		if score > best {
			from, best = candidate, score
		}
	}
	// Content that is also elsewhere was copied only if that is the task. Otherwise the answer was lying about.
	copied := e.Size > 0 && (m.words.empty() || m.words.has(copyWords...))
	return from, best >= 2 || best >= 0 && copied
}

// arrived drafts a move or a copy, if e is one.
func (m *moves) arrived(e model.Entry, existed bool) bool {
	from, ok := m.origin(e)
	if !ok && !m.unpacked(e) {
		return false
	}
	if !existed && !slices.Contains(m.into, path.Dir(e.Path)) {
		m.into = append(m.into, path.Dir(e.Path))
	}
	if !ok {
		return true
	}
	dir, verb := path.Dir(e.Path), "copied"
	a := &atom{paths: []string{e.Path}, area: "the files", clauses: []clause{{
		exact: fmt.Sprintf("file(%s).sha256 == before.file(%s).sha256", quotedPath(e.Path), quotedPath(from.Path)),
		atAll: "exists(" + quotedPath(e.Path) + ")",
	}}}
	if m.gone(from.Path) && !m.moved[from.Path] {
		verb, m.moved[from.Path], a.paths = "moved", true, append(a.paths, from.Path)
		a.clauses = append(a.clauses, absent(from.Path))
	}
	to := "to " + model.ShortPath(dir)
	switch {
	case dir == path.Dir(from.Path):
		verb, to = either(verb == "moved", "renamed", verb), "in "+model.ShortPath(dir)
		a.name = fmt.Sprintf("%s is %s to %s", fileName(from.Path), verb, fileName(e.Path))
	case path.Base(e.Path) != path.Base(from.Path):
		a.name = fmt.Sprintf("%s is %s to %s", fileName(from.Path), verb, model.ShortPath(e.Path))
	default:
		a.name = fmt.Sprintf("%s is %s %s", fileName(from.Path), verb, to)
	}
	a.id, a.kin = verb+"/"+path.Base(from.Path), verb+to
	a.plural = func(n int) string { return fmt.Sprintf("%s are %s %s", several(n, "file"), verb, to) }
	m.add(a)
	return true
}

func absent(p string) clause {
	gone := "not exists(" + quotedPath(p) + ")"
	return clause{exact: gone, atAll: gone}
}

// folder drafts a new folder, unless what is in it already shows it.
func (m *moves) folder(e model.Entry) {
	if slices.ContainsFunc(m.after.entries, func(other model.Entry) bool { return path.Dir(other.Path) == e.Path }) {
		return
	}
	m.add(&atom{
		id: "folder/" + path.Base(e.Path), name: "the folder " + model.ShortPath(e.Path) + " is there", paths: []string{e.Path},
		kin: "folder", plural: func(n int) string { return several(n, "new folder") + " are there" }, area: "the files",
		aside:   either(m.words.empty() || m.words.namesFile(e.Path) || m.words.has("folder", "directory"), "", asideUnasked),
		clauses: []clause{{exact: member(e) + " != nil"}},
	})
}

// departed drafts the deletions. A folder stands for all that was in it.
func (m *moves) departed() {
	for _, e := range m.before.entries {
		_, parentWas := m.before.byPath[path.Dir(e.Path)]
		if !m.gone(e.Path) || m.moved[e.Path] || parentWas && m.gone(path.Dir(e.Path)) {
			continue
		}
		first := len(m.atoms)
		m.add(&atom{
			id: "deleted/" + path.Base(e.Path), name: fileName(e.Path) + " is deleted", paths: []string{e.Path},
			kin: "deleted", plural: func(n int) string { return several(n, "file") + " are deleted" }, area: "the files",
			clauses: []clause{absent(e.Path)},
		})
		m.hide(e.Path, first)
	}
}

// destinations adds, to the check on each folder that files came to, that no others did.
func (m *moves) destinations() {
	for _, dir := range m.into {
		var held []any
		for _, e := range m.after.entries {
			if path.Dir(e.Path) == dir && e.Kind != model.KindDir && !strings.HasPrefix(path.Base(e.Path), ".") && !evaldsl.Leftover(e.Path) {
				held = append(held, path.Base(e.Path))
			}
		}
		only := clause{exact: fmt.Sprintf("len(files_in(%s)) == %d", quotedPath(dir), len(held))}
		if listed := fmt.Sprintf("files_in(%s) == %s", quotedPath(dir), facts.Literal(held)); len(listed) <= longestLiteral {
			only.exact = listed
		}
		for _, a := range slices.Backward(m.atoms) {
			if a.doc == nil && len(a.paths) > 0 && path.Dir(a.paths[0]) == dir {
				a.clauses = append(a.clauses, only)
				break
			}
		}
	}
}
