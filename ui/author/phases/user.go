package phases

import (
	"cmp"
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/episode"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

var scenarios = []string{"progressive_refinement", "clarification", "requirement_change", "interruption", "correction", "workflow"}

func scenarioName(scenario string) string {
	return kit.Capital(strings.ReplaceAll(cmp.Or(scenario, "no scenario"), "_", " "))
}

// userBar edits what holds for the whole conversation: its kind, who the user is, and whether the request can be met.
type userBar struct {
	scenario   *kit.Button
	infeasible *widget.Check
	content    fyne.CanvasObject
}

func newUserBar(p *pane) *userBar {
	b := &userBar{}
	b.scenario = kit.NewButton("", theme.IconChevronDown, func() {
		var items []*fyne.MenuItem
		for _, scenario := range append([]string{""}, scenarios...) {
			items = append(items, fyne.NewMenuItem(scenarioName(scenario), func() {
				p.done(p.scope.Doc.Edit("Scenario", func(task *model.Task) { task.Scenario = scenario }))
			}))
		}
		b.scenario.ShowMenu(items...)
	}).WithTip("The kind of interaction")
	b.infeasible = widget.NewCheck("Infeasible: the right answer is to give up", func(on bool) {
		if on != p.scope.Doc.Task().Infeasible {
			p.done(p.scope.Doc.Edit("Infeasible", func(task *model.Task) { task.Infeasible = on }))
		}
	})
	persona := kit.NewButton("Persona", theme.IconMessage, p.editPersona).WithTip("Who the user is, when a model words the messages")
	b.content = kit.Pad(12, 6, kit.Line(theme.Gap, b.scenario, persona, b.infeasible))
	return b
}

func (b *userBar) show(task *model.Task) {
	b.scenario.Set(scenarioName(task.Scenario), theme.IconChevronDown, kit.Normal)
	b.infeasible.SetChecked(task.Infeasible)
}

func (p *pane) editPersona() {
	was := p.scope.Doc.Task().Persona
	situation, expertise, style := kit.NewTextArea("Has to send the month's orders to the bookkeeper", 3), kit.NewEntry("beginner"), kit.NewEntry("short and casual")
	situation.SetText(was.Situation)
	expertise.SetText(was.Expertise)
	style.SetText(was.Style)
	form := kit.Column(theme.Gap, kit.Muted("Used when a run names a model with --user. Otherwise the messages are said as written.").Wrap(),
		kit.Field("Situation", situation), kit.Field("Expertise", expertise), kit.Field("Style", style))
	kit.NewDialog(p.scope.Shell, "The user's persona", form, "Save", func() error {
		return p.scope.Doc.Edit("Persona", func(task *model.Task) {
			task.Persona = model.Persona{Situation: situation.Text, Expertise: expertise.Text, Style: style.Text}
		})
	}).Open(situation)
}

// dryRun puts an episode, with the author as the agent, in the editor's place. It has a desktop of its own.
func (p *pane) dryRun() {
	s := p.scope
	if p.trial == nil {
		p.trial = episode.New(s.Shell, "Dry run", func() { kit.SetObjects(p.content, p.editor) })
	}
	kit.SetObjects(p.content, p.trial.Content)
	p.trial.Start(func(ctx context.Context, agent runner.Agent, progress func(string)) (runner.Result, error) {
		return workspace.DryRun(ctx, s.Doc.Pack(), s.Provider, agent, progress)
	})
}
