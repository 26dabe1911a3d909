package suggest

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// tree is the entries of a state, less leftovers.
type tree struct {
	entries []model.Entry
	byPath  map[string]model.Entry
}

func (d *drafter) treeOf(state model.State) (tree, error) {
	entries, err := state.Entries("/")
	t := tree{byPath: make(map[string]model.Entry, len(entries))}
	for _, e := range entries {
		above := e.Kind == model.KindDir && (e.Path == model.Home || e.Path == path.Dir(model.Home))
		if !above && (!evaldsl.Leftover(e.Path) || d.words.namesFile(e.Path)) {
			t.entries, t.byPath[e.Path] = append(t.entries, e), e
		}
	}
	return t, err
}

// compareFiles sorts all entries into moved, copied, made, edited, deleted and kept, and drafts for each.
func (d *drafter) compareFiles() error {
	before, err := d.treeOf(d.Start)
	if err != nil {
		return fmt.Errorf("listing the start: %w", err)
	}
	after, err := d.treeOf(d.End)
	if err != nil {
		return fmt.Errorf("listing the reference's end: %w", err)
	}
	d.was, d.is = before, after
	m := newMoves(d, before, after)
	for _, e := range after.entries {
		first := len(d.atoms)
		was, existed := before.byPath[e.Path]
		switch existed = existed && was.Kind == e.Kind; {
		case e.Kind == model.KindLink && (!existed || was.Link != e.Link):
			d.link(e)
		case e.Kind == model.KindDir && !existed:
			m.folder(e)
		case e.Kind != model.KindFile:
		case existed && was.Hash == e.Hash:
		case m.arrived(e, existed):
		default:
			if err := d.compareDocument(e, existed); err != nil {
				return err
			}
		}
		if existed && e.Kind != model.KindLink && was.Mode != e.Mode || !existed && e.Kind == model.KindFile {
			d.mode(was, e, existed)
		}
		if was == e && e.Kind != model.KindDir {
			d.kept = append(d.kept, e)
		}
		d.hide(e.Path, first)
	}
	m.departed()
	m.destinations()
	return d.ctx.Err()
}

// hide sets aside the atoms from first on, if they are about a file that apps keep for themselves.
func (d *drafter) hide(file string, first int) {
	if !strings.Contains(file, "/.") || d.words.namesFile(file) || d.words.namesHiddenFolder(file) {
		return
	}
	for _, a := range d.atoms[first:] {
		if a.aside == "" && !d.words.givesValueOf(a) {
			a.aside = asideHidden
		}
	}
}

func quotedPath(p string) string { return strconv.Quote(model.ShortPath(p)) }

// member is the expression for an entry, through the folder that holds it.
func member(e model.Entry) string {
	if e.Kind == model.KindDir {
		return "tree(" + quotedPath(e.Path) + ")"
	}
	return "tree(" + quotedPath(path.Dir(e.Path)) + ").files[" + strconv.Quote(path.Base(e.Path)) + "]"
}

func (d *drafter) link(e model.Entry) {
	target := e.Link
	if !path.IsAbs(target) {
		target = path.Join(path.Dir(e.Path), target)
	}
	// A link may be written from the root or from its own folder.
	spellings := []string{strconv.Quote(target), strconv.Quote(relative(path.Dir(e.Path), target)), strconv.Quote(e.Link)}
	slices.Sort(spellings)
	d.add(&atom{
		id: "link/" + path.Base(e.Path), paths: []string{e.Path}, area: "the files",
		name: fmt.Sprintf("%s is a link to %s", fileName(e.Path), model.ShortPath(target)),
		clauses: []clause{{
			exact: member(e) + ".link in [" + strings.Join(slices.Compact(spellings), ", ") + "]",
			atAll: member(e) + `.link != ""`,
		}},
	})
}

func relative(dir, target string) string {
	up := ""
	for ; dir != "/" && !strings.HasPrefix(target, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	return up + strings.TrimPrefix(target, strings.TrimSuffix(dir, "/")+"/")
}

// mode drafts a change of permissions. Apps and copies set them at will, so all but the right to run needs the instruction's word.
func (d *drafter) mode(was, e model.Entry, existed bool) {
	octal, runs := fmt.Sprintf("%03o", e.Mode.Perm()), e.Mode&0o100 != 0
	a := &atom{id: "mode/" + path.Base(e.Path), paths: []string{e.Path}, area: "the files"}
	exact := d.words.says(octal) || existed && d.words.has(permissionWords...)
	switch {
	case !exact && e.Kind == model.KindFile && runs != (was.Mode&0o100 != 0) && (existed || d.words.has(executableWords...)):
		state := either(runs, "executable", "not executable")
		a.name, a.kin = fileName(e.Path)+" is "+state, state
		a.plural = func(n int) string { return several(n, "file") + " are " + state }
		a.clauses = []clause{{exact: either(runs, "", "not ") + "file(" + quotedPath(e.Path) + ").executable"}}
	case exact || existed && was.Hash == e.Hash:
		a.name, a.kin = fileName(e.Path)+" has the permissions "+octal, octal
		a.plural = func(n int) string { return several(n, "file") + " have the permissions " + octal }
		a.clauses, a.aside = []clause{{exact: member(e) + ".mode == " + strconv.Quote(octal)}}, either(exact, "", asideUnasked)
	}
	d.add(a)
}

func fileName(p string) string { return quote(path.Base(p)) }
