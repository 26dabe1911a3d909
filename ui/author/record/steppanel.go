package record

import (
	"context"
	"fmt"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// stepPanel is the strip under the viewer: what is known about the selected step, and what can be done to it.
type stepPanel struct {
	pane         *pane
	title        *kit.Text
	details      *runview.Details
	note         *kit.Entry
	redo, remove *kit.Button
	content      fyne.CanvasObject

	run  string // the note's step
	step int

	noting  kit.Latest[struct{}]
	writing sync.Mutex // keeps notes that go through the recorder in order
}

func newStepPanel(p *pane) *stepPanel {
	s := &stepPanel{pane: p, title: kit.Strong(""), details: runview.NewDetails(), note: kit.NewTextArea("Why this step, for a reviewer", 3)}
	s.note.OnEdited = s.annotate
	s.redo = kit.NewButton("Re-record from here", theme.IconRecord, func() { p.recordFrom(p.step) }).
		WithTip("Replay the steps before this one, then record the rest anew")
	s.remove = kit.IconButton(theme.IconDelete, "Delete the step", func() { p.deleteStep(p.step) })
	s.content = kit.Sized(0, 120, kit.Titled(kit.Bar(s.title, kit.Spacer(), s.redo, s.remove),
		container.NewVScroll(kit.Pad(12, 12, kit.TopLine(theme.Margin, kit.Grow(s.details), kit.Sized(200, 0, kit.Field("Note", s.note)))))))
	return s
}

func (s *stepPanel) show(status workspace.DeskStatus) {
	p := s.pane
	step, _ := p.source.Step(p.step)
	s.title.SetText(fmt.Sprintf("Step %d", p.step+1))
	s.details.Set(p.source, p.step)
	if run := p.picker.Run(); run != s.run || p.step != s.step {
		s.run, s.step = run, p.step
		s.note.SetText(step.Note)
		s.content.Refresh() // the details may be of another height
	} else if !s.noting.Loading() {
		s.note.Sync(step.Note)
	}
	working := status.State == workspace.DeskStarting || status.State == workspace.DeskBusy
	s.redo.SetEnabled(status.Run == "" && !working)
	s.remove.SetEnabled(!working)
}

// annotate writes the note. That of a run being recorded goes straight to disk, so it is done in the background.
func (s *stepPanel) annotate(note string) {
	desk, shell, run, step := s.pane.scope.Desk, s.pane.scope.Shell, s.run, s.step
	if desk.Status().Run != run {
		shell.Fail(desk.Annotate(run, step, note))
		return
	}
	s.noting.Load(func(ctx context.Context) (struct{}, error) {
		s.writing.Lock()
		defer s.writing.Unlock()
		if err := ctx.Err(); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, desk.Annotate(run, step, note)
	}, func(_ struct{}, err error) { shell.Fail(err) })
}

// deleteStep offers an undo of its own, since the document's does not reach a run that is being recorded.
func (p *pane) deleteStep(i int) {
	desk, shell, was := p.scope.Desk, p.scope.Shell, p.source.Run
	restore := func() {
		shell.Go(func(context.Context) error { return desk.RestoreStep(was, i) }, func() { p.scope.Selection.Set(was.Name, i) })
	}
	const label = "Delete step"
	recording := desk.Status().Run == was.Name
	shell.Go(func(context.Context) error { return desk.DeleteStep(was.Name, i) }, func() {
		if text := fmt.Sprintf("Deleted step %d.", i+1); recording {
			shell.ToastAction(text, "Undo", restore)
		} else {
			p.scope.OfferUndo(text, label)
		}
	})
}
