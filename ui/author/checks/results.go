package checks

import (
	"reflect"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
)

// results is the panel that explains the selected check's verdict on each run.
type results struct {
	*scope.Scope
	title  *kit.Text
	shown  *view
	about  *card
	list   *fyne.Container
	scroll fyne.CanvasObject
}

// view is all that the panel's list is drawn from.
type view struct {
	hint     string
	record   bool
	outcomes []outcome
}

type outcome struct {
	run    string
	expect model.Verdict
	stale  bool
	result model.CheckResult
}

func newResults(s *scope.Scope) *results {
	r := &results{Scope: s, title: kit.Strong("").Lines(2), list: kit.Column(10)}
	r.scroll = container.NewVScroll(kit.Pad(theme.Margin, theme.Margin, kit.Column(10, r.title, r.list)))
	return r
}

func (r *results) show(selected *card) {
	now, title := &view{}, ""
	switch {
	case r.Results.Err != nil:
		now.hint = r.Results.Err.Error()
	case len(r.Doc.RunNames()) == 0:
		now.hint, now.record = "Record a reference run, and each check is tried against it as you type.", true
	case selected == nil:
		now.hint = "The selected check's verdict on the start and on each run shows here."
	case len(selected.noted.problems) > 0:
		now.hint = "This check is judged once it compiles."
	default:
		for _, column := range r.Results.Columns {
			result, known := r.Results.Of(selected.saved, column)
			if !known && !r.Results.Slow() && r.about == selected && len(r.shown.outcomes) > 0 {
				return // a key was just typed; what is showing stays until its verdicts come
			}
			now.outcomes = append(now.outcomes, outcome{column.Name, column.Expect, column.Stale, result})
		}
	}
	if selected != nil {
		title = selected.saved.Name
	}
	r.about = selected
	r.title.SetText(title)
	kit.SetVisible(r.title, title != "")
	if !reflect.DeepEqual(now, r.shown) {
		r.shown, r.list.Objects = now, r.draw(now)
		r.scroll.Refresh()
	}
}

func (r *results) draw(v *view) (rows []fyne.CanvasObject) {
	if v.hint != "" {
		rows = append(rows, kit.Muted(v.hint).Wrap())
	}
	if v.record {
		rows = append(rows, kit.Line(0, kit.NewButton("Go to Record", theme.IconRecord, func() { r.GoTo(scope.Record) })))
	}
	for _, o := range v.outcomes {
		head := kit.Line(theme.Gap, kit.Strong(o.run).UpTo(130), kit.Grow(kit.Caption(report.Expectation(o.expect)).Clip()))
		if o.stale {
			head.Add(kit.NewChip("out of date", theme.Warning))
		}
		head.Add(kit.NewStatus(report.Against(o.result.Verdict, o.expect)))
		body := kit.Column(theme.Gap, head)
		if o.result.Reason != "" || len(o.result.Parts) > 0 {
			body.Add(report.Parts(o.result))
		}
		rows = append(rows, kit.Card(body))
	}
	return rows
}
