package checks

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"deskstudio/evaldsl/assist"
	"deskstudio/evaldsl/facts"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

const (
	firstPage   = 500 // facts; more are read when the last comes into view
	maxFiles    = 60  // in the menu; completion offers the rest
	searchPause = 80 * time.Millisecond
)

// browser lists the facts of one file of one run. A click puts a fact's expression at the caret.
type browser struct {
	*picks
	pane      *pane
	run, file *kit.Button
	asked     question
	found     answer
	loading   kit.Latest[answer]
}

type question struct {
	run, file, query string
	limit            int
	state            string // tells a run that was recorded again from the one before
}

type answer struct {
	files []string
	file  string
	facts []assist.Fact
	more  bool
}

func newBrowser(p *pane) *browser {
	b := &browser{pane: p}
	change := func(edit func(*question, string)) func(string) {
		return func(text string) {
			q := b.asked
			edit(&q, text)
			q.limit = firstPage
			b.ask(q)
		}
	}
	b.run = chooser(theme.IconPlay, "The run whose last state is shown",
		func() []string { return append([]string{workspace.StartColumn}, p.Doc.RunNames()...) },
		change(func(q *question, name string) { q.run, q.state, q.file = name, b.stateOf(name), b.found.file }))
	b.file = chooser(theme.IconFile, "The file; those that the run changed come first",
		func() []string { return b.found.files }, change(func(q *question, name string) { q.file = name }))
	b.picks = newPicks("Search addresses and values", kit.Line(6, b.run, b.file),
		func() int { return len(b.found.facts) }, func() *kit.Text { return kit.Code("").In(theme.Muted).Clip() }, b.fill, b.insert)
	b.search.OnEdited = change(func(q *question, text string) { q.query = text })
	return b
}

func (b *browser) stateOf(name string) string {
	if run, err := b.pane.Doc.Run(name); err == nil {
		return string(run.Last())
	}
	return name
}

func (b *browser) refresh() {
	names, q := b.pane.Doc.RunNames(), b.asked
	b.run.SetEnabled(len(names) > 0)
	if len(names) == 0 {
		b.loading.Cancel()
		b.asked = question{}
		b.show(answer{}, "Record a run, and the facts of its files are listed here. A click on one inserts its expression.")
		return
	}
	if q.run != workspace.StartColumn && !slices.Contains(names, q.run) {
		q.run, q.limit = names[0], firstPage
	}
	if q.state = b.stateOf(q.run); q != b.asked {
		b.ask(q)
	}
}

func (b *browser) ask(q question) {
	further := q.limit > firstPage
	if b.asked = q; q.run == "" {
		return
	}
	if !further {
		b.show(answer{files: b.found.files, file: b.found.file}, "Reading…")
		b.list.ScrollToTop()
	}
	doc, provider := b.pane.Doc, b.pane.Provider
	b.loading.Delay = searchPause
	b.loading.Load(func(ctx context.Context) (found answer, err error) {
		evidence, err := doc.Evidence(q.run, provider)
		if err != nil {
			return found, err
		}
		files := assist.Files(evidence)
		for _, file := range files[:min(len(files), maxFiles)] {
			found.files = append(found.files, file.Path)
		}
		if len(files) == 0 {
			return found, nil
		}
		if found.file = q.file; q.file == "" {
			found.file = found.files[0]
		}
		found.facts, found.more, err = assist.Search(ctx, evidence, found.file, q.query, q.limit)
		return found, err
	}, func(found answer, err error) {
		note := "No fact matches. Those that are false or empty are not listed."
		if err != nil {
			note = report.Sentence(err.Error())
		} else if found.file == "" {
			note = "This state has no files."
		}
		b.show(found, note)
	})
}

func (b *browser) show(found answer, note string) {
	b.found = found
	b.run.Set(tail(b.asked.run, 14), b.run.Icon, kit.Normal)
	b.file.Set(tail(strings.TrimPrefix(path.Base("/"+found.file), "/"), 24), b.file.Icon, kit.Normal)
	b.file.SetEnabled(len(found.files) > 0)
	b.shown(note)
}

func (b *browser) fill(i int, row *pickRow) {
	const cell = 7 // the width of a character of code
	fact := b.found.facts[i]
	row.first.SetText(tail(strings.TrimPrefix(strings.Replace(fact.Address, "keys(.", "keys(", 1), "."), max(int(b.list.Size().Width-3*theme.Gap)/cell, 20)))
	color := theme.CodeNumber
	if facts.KindOf(fact.Value) == facts.KindText {
		color = theme.CodeText
	}
	row.second.Set(facts.Brief(fact.Value), color)
	if q := b.asked; i == len(b.found.facts)-1 && b.found.more && !b.loading.Loading() {
		q.limit *= 4
		b.ask(q)
	}
}

// insert makes a whole check of the fact where there is none yet.
func (b *browser) insert(i int) {
	fact, c := b.found.facts[i], b.pane.targetOr("")
	if c == nil {
		return
	}
	expr := fact.Expr
	if c.section != b.pane.names {
		expr = assist.Shorten(expr, b.pane.Doc.Task().Let)
	}
	if _, unknown := fact.Value.(facts.Unknown); c.section.judged && strings.TrimSpace(c.expr.Text()) == "" && !unknown {
		expr += " == " + facts.Literal(fact.Value)
	}
	c.expr.Insert(expr)
}
