package record

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// controls are the buttons that start, steer and stop a recording.
type controls struct {
	pane                           *pane
	status                         *kit.Status
	record, cancel                 *kit.Button
	pause, ask, done, next, finish *kit.Button
	giveUp                         *kit.Button
	content                        *fyne.Container
}

func newControls(p *pane) *controls {
	shell := p.scope.Shell
	c := &controls{pane: p, status: kit.NewStatus("", theme.Muted, "")}
	c.record = kit.NewButton("", "", p.recordSelected).WithTip("Reset the desktop and record this run from the start").WithKeys(shell, "ctrl+r")
	c.cancel = kit.NewButton("Cancel", "", p.desk.Stop).WithTip("Stop the desktop")
	c.pause = kit.NewButton("", "", c.togglePause).WithTip("What you do while paused is not replayed")
	c.ask = kit.NewButton("Ask", theme.IconAsk, c.askUser).WithTip("Record a question to the user")
	c.done = kit.NewButton("Done", theme.IconFlag, func() { p.steer(p.scope.Desk.Done) }).WithTip("Record telling the user that the work is done")
	c.giveUp = kit.IconButton(theme.IconFail, "Give up: record saying that it cannot be done", func() { p.steer(p.scope.Desk.GiveUp) })
	c.next = kit.NewButton("Next phase", theme.IconPhases, func() { p.steer(p.scope.Desk.NextPhase) }).
		WithTip("The user says something new here; adds a phase if there is none left")
	c.finish = kit.NewButton("Stop recording", theme.IconStop, p.stopRecording).As(kit.Primary).WithKeys(shell, "ctrl+r")
	c.content = kit.Line(6, c.cancel, c.record, c.pause, c.ask, c.done, c.giveUp, c.next, c.finish)
	return c
}

func (c *controls) show(status workspace.DeskStatus) {
	recording := status.Run != ""
	working := status.State == workspace.DeskStarting || status.State == workspace.DeskBusy
	for _, button := range []*kit.Button{c.pause, c.ask, c.done, c.giveUp, c.next, c.finish} {
		kit.SetVisible(button, recording)
		button.SetEnabled(!working)
	}
	kit.SetVisible(c.record, !recording)
	c.record.SetEnabled(!working)
	kit.SetVisible(c.cancel, !recording && working)
	c.pane.picker.Button.SetEnabled(!recording && !working)
	if run := c.pane.source.Run; run == nil {
		c.record.Set("Start recording", theme.IconRecord, kit.Primary)
	} else {
		c.record.Set("Record again", theme.IconRecord, kit.Normal)
	}
	if status.State == workspace.DeskPaused {
		c.pause.Set("Resume", theme.IconPlay, kit.Normal)
	} else {
		c.pause.Set("Pause", theme.IconPause, kit.Normal)
	}

	switch run := c.pane.source.Run; {
	case recording && status.Err != nil:
		c.status.Set(theme.IconWarning, theme.Danger, status.Err.Error())
	case status.State == workspace.DeskRecording:
		c.status.Set(theme.IconRecord, theme.Danger, "Recording")
	case status.State == workspace.DeskPaused:
		c.status.Set(theme.IconPause, theme.Warning, "Paused")
	case !recording && !working && run != nil && run.End == "":
		c.status.Set(theme.IconWarning, theme.Warning, "Unfinished: choose “Replay and capture again” in the menu")
	default:
		c.status.Set("", theme.Muted, "")
	}
}

func (c *controls) togglePause() {
	if desk := c.pane.scope.Desk; desk.Status().State == workspace.DeskPaused {
		desk.Resume()
	} else {
		desk.Pause()
	}
	c.pane.selectStep(runview.None)
	c.pane.desk.Focus()
}

func (c *controls) askUser() {
	p, question := c.pane, kit.NewTextArea("Which sheet do you mean?", 3)
	kit.NewDialog(p.scope.Shell, "Ask the user", kit.Field("What the agent should ask", question), "Record the question", func() error {
		text := strings.TrimSpace(question.Text)
		if text == "" {
			return errors.New("write the question first")
		}
		p.steer(func(ctx context.Context) error { return p.scope.Desk.Ask(ctx, text) })
		return nil
	}).Open(question)
}

// steer shows the desktop while work is done, and then gives it the keyboard, unless the author has turned to a step.
func (p *pane) steer(work func(context.Context) error) {
	p.selectStep(runview.None)
	p.desk.Go(work, func() {
		p.Refresh()
		p.desk.Focus()
	})
}

func (p *pane) recordSelected() {
	expect := model.VerdictPass
	if p.source.Run != nil && p.source.Run.Expect != "" {
		expect = p.source.Run.Expect
	}
	p.record(p.picker.Run(), expect)
}

func (p *pane) record(name string, expect model.Verdict) {
	p.replaced, _ = p.scope.Doc.Run(name) // nil for a new name
	p.scope.Selection.Set(name, runview.None)
	p.steer(func(ctx context.Context) error { return p.scope.Desk.Record(ctx, name, expect) })
}

func (p *pane) recordFrom(step int) {
	name := p.picker.Run()
	p.replaced = p.source.Run
	p.steer(func(ctx context.Context) error { return p.scope.Desk.RecordFrom(ctx, name, step) })
}

func (p *pane) stopRecording() {
	name := p.scope.Desk.Status().Run
	var run *model.Run
	p.desk.Go(func(ctx context.Context) error {
		err := p.scope.Desk.StopRecording(ctx)
		run, _ = p.scope.Doc.Run(name) // a first recording with no steps leaves none
		return err
	}, func() {
		if run == nil {
			p.scope.Shell.Toast("Nothing was recorded.")
			return
		}
		p.scope.Selection.Set(name, len(run.Steps)-1)
		p.announce(run, p.replaced)
	})
}

// announce says what was recorded, and offers the run that it replaced, if there was one.
func (p *pane) announce(run, replaced *model.Run) {
	shell, text := p.scope.Shell, fmt.Sprintf("“%s” has %s.", run.Name, kit.Count(len(run.Steps), "step"))
	if replaced == nil {
		shell.Toast(text)
		return
	}
	shell.ToastAction(text, "Keep the old one", func() {
		shell.Fail(p.scope.Doc.EditAll("Keep the old "+run.Name, func(_ *model.Task, runs map[string]*model.Run) { runs[run.Name] = replaced }))
	})
}
