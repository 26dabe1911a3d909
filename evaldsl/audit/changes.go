package audit

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// A large file gets fewer mutants, as each costs a pass over it.
const largeFile = 256 << 10

func (a *auditor) budget(file string, usual int) int {
	if e, err := a.Reference.State.Stat(file); err == nil && e.Size > largeFile {
		return max(usual/8, 3)
	}
	return usual
}

func (a *auditor) sampled(what string, tried, of int) {
	if tried < of {
		a.report.Sampled = append(a.report.Sampled, fmt.Sprintf("%s: %d of %d", what, tried, of))
	}
}

func (a *auditor) document(source evaldsl.Source) *suggest.Document {
	return a.Analysis.Documents[slices.IndexFunc(a.Analysis.Documents, func(d *suggest.Document) bool { return d.Source == source })]
}

// testChanges tries each change undone, done in part and slightly off, and each file that it touches spoilt.
func (a *auditor) testChanges() {
	const mostEdits = 32
	spoilt := map[string]bool{}
	for _, c := range a.Analysis.Changes {
		if c.Aside != "" {
			a.skip("%s: %s", c.ID, c.Aside)
		}
		if c.Guard || c.Aside != "" {
			continue
		}
		a.testPaths(c, spoilt)
		if c.File != "" && !spoilt[model.GuestPath(c.File)] {
			spoilt[model.GuestPath(c.File)] = true
			a.tryFile(c, model.GuestPath(c.File))
			a.spoil(c, model.GuestPath(c.File))
		}
		edits := sample(c.Edits, a.budget(c.File, mostEdits))
		a.sampled("facts of "+c.ID, len(edits), max(len(c.Edits), c.Facts))
		for _, e := range edits {
			a.testEdit(c, e)
		}
	}
	for _, note := range a.Analysis.Left {
		a.skip("%s", note)
	}
}

func (a *auditor) testEdit(c *suggest.Change, e suggest.Edit) {
	d := a.document(e.Source)
	try := func(kind Kind, what string, document any, err error) {
		if err != nil {
			a.skip("a mutant of %s could not be made: %v", c.ID, err)
			return
		}
		a.try(a.mutantOf(kind, c, what, d, document))
	}
	if e.Wrong != "" {
		document, err := facts.With(d.After, e.Path, e.Off)
		try(map[bool]Kind{false: Unchecked, true: Inexact}[e.Detail], e.Wrong, document, err)
		return
	}
	if !e.Detail {
		what, document, err := undo(d, e)
		try(Unchecked, what, document, err)
	}
	if e.Kind == facts.Removed || e.Kind == facts.Reordered {
		return
	}
	for _, value := range offValues(e.After, e.Traits, e.Off) {
		document, err := facts.With(d.After, e.Path, value)
		try(Inexact, differs(d, e.Path, value, e.After), document, err)
	}
}

// mutantOf gives a plain file's new text as bytes, which commands see too, and any other document as it is.
func (a *auditor) mutantOf(kind Kind, c *suggest.Change, what string, d *suggest.Document, document any) mutant {
	if d.Source.Reader != "file" {
		return a.withDocument(kind, c, what, d.Source, document)
	}
	value, _ := facts.Member(a.ctx, document, "text") // a plain file has a text
	text, _ := value.(string)
	e, _ := entryAt(a.Reference.State, d.Source.Arg)
	return a.withFiles(kind, c, what, holding(e, []byte(text)))
}

func place(d *suggest.Document, p facts.Path) string {
	return strings.TrimSuffix(path.Base(d.Source.Arg)+": "+strings.TrimPrefix(p.Address(""), "."), ": ")
}

func differs(d *suggest.Document, p facts.Path, is, should any) string {
	if last := len(p) - 1; last >= 0 && p[last].Name == "fingerprint" {
		text, _ := is.(string)
		if strings.Trim(text, "#0F") == "" {
			return place(d, p[:last]) + " is silent, blank or black"
		}
		return place(d, p[:last]) + " looks or sounds otherwise"
	}
	return fmt.Sprintf("%s is %.80s, not %.80s", place(d, p), shortly(is), shortly(should))
}

// shortly shows a cell by its value.
func shortly(value any) string {
	if holder, ok := value.(interface{ Get() (any, error) }); ok {
		value, _ = holder.Get() // one that cannot be calculated shows as nil
	}
	return facts.Brief(value)
}

// undo gives the reference's document without one edit.
func undo(d *suggest.Document, e suggest.Edit) (what string, document any, err error) {
	last := len(e.Path) - 1
	switch {
	case e.Kind == facts.Added:
		document, err = facts.Without(d.After, e.Path)
		return place(d, e.Path) + " is missing", document, err
	case e.Kind == facts.Reordered:
		document, err = reorder(d.After, e.Path, func(list reflect.Value) reflect.Value {
			first := list.Index(0).Interface()
			return reflect.Append(reflect.AppendSlice(reflect.Zero(list.Type()), list.Slice(1, list.Len())), reflect.ValueOf(first))
		})
		return place(d, e.Path) + " has its first item last", document, err
	case e.Kind == facts.Removed && e.Path[last].Kind != facts.StepKey:
		document, err = reorder(d.After, e.Path[:last], func(list reflect.Value) reflect.Value {
			at, item := min(e.Path[last].Index, list.Len()), reflect.ValueOf(e.Before)
			if !item.Type().AssignableTo(list.Type().Elem()) {
				item = item.Elem()
			}
			head := reflect.AppendSlice(reflect.Zero(list.Type()), list.Slice(0, at))
			return reflect.AppendSlice(reflect.Append(head, item), list.Slice(at, list.Len()))
		})
		return place(d, e.Path) + " is still there", document, err
	case e.Kind == facts.Removed:
		document, err = facts.With(d.After, e.Path, e.Before)
		return place(d, e.Path) + " is still there", document, err
	}
	document, err = facts.With(d.After, e.Path, e.Before)
	return differs(d, e.Path, e.Before, e.After), document, err
}

func reorder(document any, p facts.Path, change func(reflect.Value) reflect.Value) (any, error) {
	list, err := facts.Get(context.Background(), document, p)
	if err != nil {
		return nil, err
	}
	if reflect.ValueOf(list).Kind() != reflect.Slice {
		return nil, errors.New("it is not a list")
	}
	return facts.With(document, p, change(reflect.ValueOf(list)).Interface())
}
