package review

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/matrix"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// runBar is the strip above the filmstrip, in which the run is picked, and marked right or wrong.
type runBar struct {
	desk             *desk
	picker           *kit.Button
	verdict, outcome *kit.Status
	about, prompt    *kit.Text
	right, wrong     *kit.Tile
	marks            *kit.Surface
	marking          bool
	content          fyne.CanvasObject
}

func newRunBar(d *desk) *runBar {
	r := &runBar{
		desk: d, verdict: kit.NewStatus("", theme.Muted, ""), outcome: kit.NewStatus("", theme.Muted, ""),
		about: kit.Caption("").Clip(), prompt: kit.Caption("").UpTo(440),
	}
	r.picker = kit.NewButton("", theme.IconChevronDown, r.offerRuns).WithTip("Choose a run")
	mark := func(word string, icon theme.Icon, color fyne.ThemeColorName, expect model.Verdict) *kit.Tile {
		face := kit.Pad(10, 5, kit.Line(6, kit.NewGlyph(icon, color), kit.Label(word)))
		return kit.NewTile(face, func() { r.mark(expect) }).WithTip("The checks should " + string(expect) + " this run. Once more takes the mark back")
	}
	r.right = mark("Right", theme.IconPass, theme.Success, model.VerdictPass)
	r.wrong = mark("Wrong", theme.IconFail, theme.Danger, model.VerdictFail)
	marks := kit.Rounded(theme.Control, kit.Line(0, r.right, r.wrong))
	marks.Stroke = theme.Border
	r.content = kit.Bar(r.picker, r.verdict, r.outcome, kit.Grow(kit.Pad(4, 0, r.about)), r.prompt, marks)
	r.marks = marks
	return r
}

func (r *runBar) offerRuns() {
	var items []*fyne.MenuItem
	for i, e := range r.desk.dossier.Runs {
		_, _, label := report.Run(e.Name, e.Judgement.Verdict, true)
		items = append(items, &fyne.MenuItem{Label: label, Checked: i == r.desk.run, Action: func() { r.desk.choose(i, none) }})
	}
	r.picker.ShowMenu(items...)
}

func (r *runBar) draw() {
	e := r.desk.exhibit()
	r.picker.Set(fmt.Sprintf("%.40s", e.Name), theme.IconChevronDown, kit.Normal)
	r.verdict.Set(report.Look(e.Judgement.Verdict))
	r.outcome.Set(matrix.Outcome(e.Column))
	r.picker.Hidden, r.verdict.Hidden, r.outcome.Hidden = e.Name == "", e.Name == "", e.Name == ""
	r.about.SetText(describe(e))
	why := r.desk.dossier.WhyUnmarkable(e)
	switch {
	case e.Run == nil:
		r.prompt.SetText("")
	case why != nil:
		r.prompt.SetText(report.Sentence(why.Error()))
	case e.Kept:
		r.prompt.SetText("This run is")
	default:
		r.prompt.SetText("Keep it as a test of the checks")
	}
	r.marks.Hidden = why != nil
	r.right.SetSelected(e.Expect == model.VerdictPass)
	r.wrong.SetSelected(e.Expect == model.VerdictFail)
	r.content.Refresh()
}

func describe(e workspace.Exhibit) string {
	if e.Run == nil {
		return ""
	}
	parts := []string{kit.Count(len(e.Run.Steps), "step")}
	for _, part := range []string{e.Run.Agent, string(e.Run.Course.Ending), e.Run.Note} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " · ")
}

func (r *runBar) mark(expect model.Verdict) {
	v, dossier, e := r.desk.view, r.desk.dossier, r.desk.exhibit()
	if r.marking {
		return
	}
	if expect == e.Expect {
		expect = ""
	}
	var name string
	var err error
	r.marking = true
	v.shell.Go(func(context.Context) error {
		name, err = dossier.Mark(e, expect)
		return nil
	}, func() {
		r.marking = false
		switch v.reload(); {
		case err != nil:
			v.shell.Fail(err)
		case expect == "":
			v.shell.Toast(name + " is no longer marked.")
		default:
			v.shell.Toast(fmt.Sprintf("%s is kept as a test: the checks should %s it.", name, expect))
		}
	})
}
