package author

import (
	"fmt"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/ui/author/checks"
	"deskstudio/ui/author/phases"
	"deskstudio/ui/author/prove"
	"deskstudio/ui/author/record"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/author/setup"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// stage is one tab of the frame, with its pane.
type stage struct {
	name, title, tip string
	create           func(*scope.Scope) scope.Pane

	made          scope.Pane
	tile          *kit.Tile
	badge         *kit.Surface
	number, label *kit.Text
	glyph         *kit.Glyph
	count         *kit.Text
}

func (f *frame) newStages() fyne.CanvasObject {
	f.stages = []*stage{
		{name: scope.Setup, title: "Setup", tip: "The desktop that the agent starts on", create: setup.New},
		{name: scope.Record, title: "Record", tip: "Do the task once", create: record.New},
		{name: scope.Phases, title: "Phases", tip: "What the user says, and when", create: phases.New},
		{name: scope.Checks, title: "Checks", tip: "What must hold at the end", create: checks.New},
		{name: scope.Prove, title: "Prove", tip: "Show that the checks work, and build the bundle", create: prove.New},
	}
	tabs := kit.Line(2)
	for i, s := range f.stages {
		s.number, s.glyph = kit.Caption(strconv.Itoa(i+1)), kit.NewGlyph("", theme.Success).At(12)
		s.badge = kit.Panel(theme.MutedWash, kit.Sized(20, 20, container.NewCenter(s.number, s.glyph)))
		s.badge.Radius = 10
		s.label, s.count = kit.Label(s.title), kit.Caption("")
		// The count has room of its own, so that the tabs never move.
		s.tile = kit.NewTile(kit.Pad(9, 6, kit.Line(7, s.badge, s.label, kit.Sized(16, 0, s.count))), func() { f.goTo(s.name) })
		tabs.Add(s.tile.WithTip(s.tip).WithKeys(f.shell, fmt.Sprintf("ctrl+%d", i+1)))
	}
	return tabs
}

func (f *frame) stage(name string) *stage {
	if i := slices.IndexFunc(f.stages, func(s *stage) bool { return s.name == name }); i >= 0 {
		return f.stages[i]
	}
	return nil
}

// pane is made when it is first needed.
func (s *stage) pane(f *frame) scope.Pane {
	if s.made == nil {
		s.made = s.create(f.Scope)
	}
	return s.made
}

// progress is how many things the stage holds, and whether it needs no more.
func (s *stage) progress(f *frame, task *model.Task) (count int, done bool) {
	switch s.name {
	case scope.Setup:
		return len(task.Setup), len(task.Setup) > 0
	case scope.Record:
		if run, err := f.Doc.Run(model.ReferenceRun); err == nil {
			return len(run.Steps), run.End != ""
		}
		return 0, false
	case scope.Phases:
		return len(task.Phases), len(task.Phases) > 0
	case scope.Checks:
		return len(task.Checks), len(task.Checks) > 0
	default:
		return 0, f.Results.Proven()
	}
}

func (s *stage) mark(f *frame, task *model.Task, problems model.Problems) {
	count, done := s.progress(f, task)
	done = done && !f.Doc.Broken() && !slices.ContainsFunc(problems, func(p model.Problem) bool { return s.name == scope.Prove || scope.StageOf(p) == s.name })
	current := s == f.current
	s.count.Text, s.label.Color, s.number.Color, s.badge.Fill = "", theme.Muted, theme.Muted, theme.MutedWash
	if count > 0 {
		s.count.Text = strconv.Itoa(count)
	}
	if current {
		s.label.Color, s.number.Color, s.badge.Fill = theme.Text, theme.OnAccent, theme.Accent
	}
	if done {
		s.badge.Fill = theme.SuccessWash
	}
	s.number.Hidden, s.glyph.Hidden = done, !done
	s.glyph.Set(theme.IconCheck, theme.Success)
	s.tile.Selected = current
	s.tile.Refresh()
}
