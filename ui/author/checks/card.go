package checks

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/editor"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// maxVerdicts is how many runs a card has room for; the Results panel has them all.
const maxVerdicts = 4

// card edits one item.
type card struct {
	section *section
	saved   item           // as the document has it
	refused model.Problems // why the document would not take what was typed
	focused bool
	typing  bool // since it got the focus

	name     *kit.Entry
	expr     *editor.Editor
	scoring  *scoring // of a check
	up, down *kit.Button
	notes    *fyne.Container
	noted    notes
	content  *kit.Surface
}

// notes is what is shown under the expression.
type notes struct {
	problems model.Problems
	verdicts []verdict
}

type verdict struct {
	run         string
	got, expect model.Verdict
}

func newCard(s *section) *card {
	c := &card{section: s, name: kit.NewEntry("What this checks"), expr: editor.New(s.example), notes: kit.Column(theme.Gap)}
	c.expr.Assistant, c.expr.OnHelp = s.pane.Doc.Assistant, s.pane.help.show
	c.expr.OnCaret = func(top float32) { s.pane.reveal(c.expr, top, 2*theme.Margin) }
	c.name.OnEdited = func(text string) { c.write("Rename", func(it *item) { it.Name = strings.TrimSpace(text) }) }
	c.expr.OnEdited = func(text string) { c.write("Edit", func(it *item) { it.Expr = text }) }
	c.name.OnSubmitted = func(string) { c.expr.Focus() }
	c.name.OnFocus = c.focus
	c.expr.OnFocus = func(focused bool) {
		if c.focus(focused); focused {
			s.pane.target = c
		}
	}
	c.up = kit.IconButton(theme.IconUp, "Move up", func() { s.move(c, -1) })
	c.down = kit.IconButton(theme.IconDown, "Move down", func() { s.move(c, 1) })
	tools := kit.Line(0, c.up, c.down, kit.IconButton(theme.IconDelete, "Delete this "+s.noun, func() { s.remove(c) }))
	c.notes.Hidden = true
	if c.name.TextStyle.Bold = s.judged; s.judged {
		c.scoring = newScoring(c)
		c.content = kit.Card(kit.Column(theme.Gap, kit.Line(theme.Gap, kit.Grow(c.name), c.scoring.content, tools), c.expr, c.notes))
		return c
	}
	c.name.PlaceHolder = "name"
	// The tools come last, so that Tab goes from the name to the expression.
	c.content = kit.Card(kit.Column(theme.Gap,
		kit.TopLine(theme.Gap, kit.Sized(s.nameWidth, 0, c.name.Mono()), kit.Pad(0, 6, kit.Muted("=")), kit.Grow(c.expr), tools), c.notes))
	return c
}

func (c *card) index() int { return slices.Index(c.section.cards, c) }

func (c *card) follow(it item, phases int) {
	c.saved = it
	c.name.Sync(it.Name)
	if c.expr.Sync(it.Expr); c.scoring != nil {
		c.scoring.follow(it, phases)
	}
}

func (c *card) focus(focused bool) {
	p := c.section.pane
	c.focused, c.typing, c.refused = focused, false, nil
	if focused && c.section.judged {
		p.selected = c
	}
	// Later, because the focus is still on its way, and the cards must not change under it.
	go fyne.Do(p.OnChange)
}

// write saves one field, and leaves the other as the document has it.
func (c *card) write(verb string, change func(*item)) {
	c.typing = true
	var written item
	err := c.section.edit(fmt.Sprintf("%s %s %d", verb, c.section.noun, c.index()+1), c, func(items []item, at int) []item {
		if at < 0 {
			items, at = append(items, c.saved), len(items)
		}
		change(&items[at])
		written = items[at]
		return items
	})
	if c.refused = nil; err == nil {
		c.saved = written
		return
	}
	if !errors.As(err, &c.refused) {
		c.refused = model.Problems{{Message: err.Error()}}
	}
	c.section.pane.Refresh()
}

func (c *card) annotate(problems model.Problems) {
	p, i := c.section.pane, c.index()
	c.up.SetEnabled(i > 0)
	c.down.SetEnabled(i < len(c.section.cards)-1)
	stroke := theme.Line
	if c == p.selected {
		stroke = theme.Accent
	}
	c.expr.SetProblems(problems)
	now := notes{problems: slices.Concat(c.refused, problems)}
	if len(now.problems) == 0 && c.section.judged {
		for _, column := range p.Results.Columns[:min(len(p.Results.Columns), maxVerdicts)] {
			result, known := p.Results.Of(c.saved, column)
			if !known && !p.Results.Slow() && c.noted.verdicts != nil {
				now.verdicts = c.noted.verdicts // the fresh ones are a moment away, and blanks would only flicker
				break
			}
			now.verdicts = append(now.verdicts, verdict{column.Name, result.Verdict, column.Expect})
		}
	}
	if stroke != c.content.Stroke || !reflect.DeepEqual(now, c.noted) {
		c.content.Stroke, c.noted = stroke, now
		c.notes.Objects = now.draw()
		c.notes.Hidden = len(c.notes.Objects) == 0
		c.content.Refresh()
	}
}

func (n notes) draw() (rows []fyne.CanvasObject) {
	for _, p := range n.problems {
		p.Source = "" // the editor underlines the place
		rows = append(rows, kit.TopLine(theme.Gap, report.Mark(), kit.Grow(report.Fault(p))))
	}
	if len(n.verdicts) == 0 {
		return rows
	}
	line := kit.Flow(theme.Margin)
	for _, v := range n.verdicts {
		line.Add(kit.Line(6, kit.Caption(v.run).UpTo(120), kit.NewStatus(report.Against(v.got, v.expect))))
	}
	return append(rows, line)
}
