package suggest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/model"
)

// document is one file under analysis.
type document struct {
	*drafter
	Document
	name     string          // its let name
	base     any             // what the reference is compared with: the start, as the app would save it
	origin   string          // the starting file that it is a copy of, if it is new
	volatile map[string]bool // the addresses in base that saving alone has changed
	covered  []facts.Path    // patterns that stand for many changes in the guard
	topics   []string        // of the items that were added
	newGrids []newGrid
	sized    map[string]bool // the lists whose length has a clause
}

func (d *drafter) read(state model.State, source evaldsl.Source) (any, error) {
	return evaldsl.Evidence{State: state, Prober: d.Prober}.Read(d.ctx, source)
}

// compareDocument drafts for a file whose content is new or has changed.
func (d *drafter) compareDocument(e model.Entry, existed bool) error {
	id, err := evaldsl.Identify(d.ctx, d.End, e.Path)
	if err != nil {
		return err
	}
	f := &document{drafter: d, Document: Document{Source: id.Source}, volatile: map[string]bool{}, sized: map[string]bool{}}
	f.After, err = d.read(d.End, f.Source)
	switch {
	case fault.IsUndecided(err):
		return err
	case err != nil:
		d.left = append(d.left, fmt.Sprintf("%v, so it is compared as a plain file", err))
		f.Source.Reader = "file"
		if f.After, err = d.read(d.End, f.Source); err != nil {
			return err
		}
	}
	if existed && !evaldsl.IsMedia(f.After) {
		if f.Before, err = d.read(d.Start, f.Source); fault.IsUndecided(err) {
			return err
		} else if err != nil {
			f.Before = nil
		}
	}
	f.name, d.files = d.names.ofFile(f.Source), append(d.files, f)
	first := len(d.atoms)
	switch {
	case f.Source.Reader == "file":
		f.plainFile(e)
	case f.Before != nil || !existed && f.findOrigin():
		if err := f.compareFacts(); err != nil {
			return err
		}
		if f.origin != "" && len(d.atoms) == first {
			f.made(e, []clause{{exact: "exists(" + quotedPath(e.Path) + ")"}})
		}
	default:
		f.made(e, f.describe(nil, f.name, f.After, facts.Traits{}, false))
	}
	f.draftNewGrids()
	return nil
}

// made drafts a file that is described as a whole. Pictures and sounds get one check on their form and one on their content.
func (f *document) made(e model.Entry, clauses []clause) {
	var form, content []clause
	var said []string
	for _, c := range clauses {
		c.atAll = f.name + " != nil"
		if len(c.edits) == 1 && lastField(c.edits[0].Path) == fingerprintField {
			content = append(content, c)
			continue
		}
		if form = append(form, c); len(c.edits) == 1 && len(c.edits[0].Path) == 1 {
			said = append(said, strings.TrimPrefix(predicate(c.edits[0].Path, c.edits[0].After), "has "))
		}
	}
	name := path.Base(e.Path) + " is there, with its content"
	if evaldsl.IsMedia(f.After) {
		name = path.Base(e.Path) + " has " + listed(said)
	} else {
		form, content = append(form, content...), nil
	}
	if len(form) == 0 {
		form = []clause{{exact: f.name + " != nil"}}
	}
	f.add(&atom{doc: f, name: name, clauses: form, paths: []string{e.Path}})
	f.add(&atom{doc: f, id: "content", name: "what " + path.Base(e.Path) + " holds is like the reference's", clauses: content})
}

// findOrigin looks for the starting file that a new one was saved from: one of its format that has most of its facts.
func (f *document) findOrigin() bool {
	const mostTried = 8
	if evaldsl.IsMedia(f.After) || facts.KindOf(f.After) != facts.KindStruct {
		return false
	}
	r, tried, best := evaldsl.ReaderNamed(f.Source.Reader), 0, 0.6
	for _, e := range f.was.entries {
		if tried == mostTried || e.Kind != model.KindFile || !r.Claims(e.Path) || !f.words.namesFile(e.Path) && !f.words.empty() {
			continue
		}
		tried++
		if original, err := f.read(f.Start, evaldsl.SourceOf(r, e.Path)); err == nil {
			if share := textKept(original, f.After); share > best {
				f.origin, f.Before, best = e.Path, original, share
			}
		}
	}
	return f.origin != ""
}

// textKept is the share of a document's distinct texts that another has too.
func textKept(original, other any) float64 {
	texts := func(document any) map[string]bool {
		all, count := map[string]bool{}, 0
		for fact := range facts.Walk(document, facts.Options{}) {
			if text, ok := fact.Value.(string); ok && among("text value title name id", lastField(fact.Path)) {
				all[text] = true
			}
			if count++; count == mostLeaves {
				break
			}
		}
		return all
	}
	was, is, kept := texts(original), texts(other), 0
	for text := range was {
		kept += either(is[text], 1, 0)
	}
	return float64(kept) / float64(max(len(was), 1))
}

// compareFacts drafts the differences from the start, less those that saving alone makes.
func (f *document) compareFacts() error {
	opts := facts.Options{Similar: true, Incidental: true}
	f.base = f.Before
	if f.Resaved != nil {
		resaved, err := f.read(f.Resaved, f.Source)
		if fault.IsUndecided(err) {
			return err
		}
		if err == nil {
			f.learnNoise(resaved)
		}
	}
	f.draftChanges(slices.Collect(facts.Diff(f.base, f.After, opts)))
	return nil
}

// learnNoise takes the resaved document for the start, if the reference was saved in the same way.
func (f *document) learnNoise(resaved any) {
	opts := facts.Options{Similar: true}
	noise := slices.Collect(facts.Diff(f.base, resaved, opts))
	count := func(from any) int { return len(slices.Collect(facts.Diff(from, f.After, opts))) }
	if len(noise) > 0 && count(resaved) > count(f.base) {
		return
	}
	f.base = resaved
	for _, c := range noise {
		f.volatile[c.Path.Address("")] = true
	}
	if len(noise) > 0 {
		f.left = append(f.left, fmt.Sprintf("%s: saving alone changes %s, such as %s", f.Source.Arg, several(len(noise), "fact"), noise[0].Path.Address(f.name)))
	}
}

// at spells a part of the judged document.
func (f *document) at(p facts.Path) string {
	if len(p) >= 2 && p[0].Kind == facts.StepField && p[0].Name == "sheets" && p[1].Kind == facts.StepNamed {
		return p[2:].Address(f.sheetName(p[:2]))
	}
	return p.Address(f.name)
}

func (f *document) sheetName(p facts.Path) string {
	return f.names.of(p.Address(f.name), p[1].Name, p[1].Name+" sheet")
}

// expected spells the same part of the reference's.
func (f *document) expected(p facts.Path) string {
	return p.Address(f.names.of("reference."+f.Source.String(), "expected", "expected "+f.name))
}

// original spells the document as it was at the start.
func (f *document) original() string {
	return "before." + evaldsl.Source{Reader: f.Source.Reader, Arg: model.ShortPath(either(f.origin == "", f.Source.Arg, f.origin))}.String()
}

func (f *document) operand(p facts.Path) operand {
	return operand{f.at(p), func() string { return f.expected(p) }}
}

func (f *document) after(p facts.Path) any {
	value, _ := facts.Get(f.ctx, f.After, p) // the path came from a comparison with it
	return value
}

func (f *document) earlier(p facts.Path) any {
	value, _ := facts.Get(f.ctx, f.base, p.Earlier()) // what is new has no earlier value
	return value
}

func (f *document) subject(p facts.Path) string { return Subject(f.After, p, f.Source.Arg) }

// editOf keeps a change for the audit. Where the instruction sets a bound, being off is being just past it.
func (f *document) editOf(c facts.Change, detail bool) Edit {
	e := Edit{Change: c, Source: f.Source, Detail: detail}
	if n, ok := facts.Number(c.After); ok && c.Field != nil {
		if q, bounded := f.words.bound(c.Field.Name, n); bounded {
			e.Off = q.value + either(q.bound == ">=", -1.0, 1.0)
		}
	}
	return e
}
