package record

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
)

func (p *pane) runMenu() []*fyne.MenuItem {
	replay, remove := fyne.NewMenuItem("Replay and capture again", p.replayRun), fyne.NewMenuItem("Delete this run", p.deleteRun)
	replay.Disabled, remove.Disabled = p.source.Run == nil, p.source.Run == nil
	return []*fyne.MenuItem{
		fyne.NewMenuItem("Record another right way…", func() {
			p.nameRun("Record another right way", "Reach the same result differently. Your checks must pass it.", "other-way", model.VerdictPass)
		}),
		fyne.NewMenuItem("Record a wrong attempt…", func() {
			p.nameRun("Record a wrong attempt", "Make a mistake that an agent might make. Your checks must fail it.", "wrong", model.VerdictFail)
		}),
		fyne.NewMenuItemSeparator(), replay, remove,
	}
}

// nameRun asks for the name of a new run, and records it.
func (p *pane) nameRun(title, help, stem string, expect model.Verdict) {
	taken := func(name string) bool {
		return slices.ContainsFunc(append(p.scope.Doc.RunNames(), model.ReferenceRun), func(own string) bool { return strings.EqualFold(own, name) })
	}
	entry, free := kit.NewEntry(""), stem
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%s-%d", stem, n)
	}
	entry.SetText(free)
	kit.NewDialog(p.scope.Shell, title, kit.Column(theme.Margin, kit.Muted(help).Wrap(), kit.Field("Name", entry)), "Start recording", func() error {
		name := strings.TrimSpace(entry.Text)
		if err := model.CheckName(name); err != nil {
			return err
		}
		if taken(name) {
			return fmt.Errorf("the name %q is taken", name)
		}
		p.record(name, expect)
		return nil
	}).Open(entry)
	entry.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (p *pane) replayRun() {
	name := p.picker.Run()
	p.selectStep(runview.None)
	p.desk.Go(func(ctx context.Context) error { return p.scope.Desk.Refresh(ctx, name) },
		func() { p.scope.Shell.Toast("Replayed “" + name + "”, and captured its states again.") })
}

func (p *pane) deleteRun() {
	const label = "Delete run"
	name := p.picker.Run()
	err := p.scope.Doc.EditAll(label, func(_ *model.Task, runs map[string]*model.Run) { delete(runs, name) })
	if p.scope.Shell.Fail(err); err == nil {
		p.scope.Selection.Set(model.ReferenceRun, 0)
		p.scope.OfferUndo("Deleted the run “"+name+"”.", label)
	}
}
