package record

import (
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/panetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/sandbox"
	"deskstudio/workspace"
)

const (
	reference = model.ReferenceRun
	twoPhases = `format: 1
id: task
screen: 800x600
phases:
  - say: Tidy the sheet.
    until: agent_asks
  - say: 请只改第一行。
`
)

func openRecorded(t *testing.T) *panetest.Stage {
	s := panetest.Open(t, New, sandbox.New(sandbox.Options{}), twoPhases)
	s.GiveReference(2, 2)
	return s
}

func click(s *panetest.Stage, x, y int) {
	for _, buttons := range []vmctl.Buttons{0, vmctl.ButtonLeft, 0} {
		s.Live.OnInput(vmctl.Event{Kind: vmctl.PointerEvent, At: image.Pt(x, y), Buttons: buttons, Time: time.Now()})
	}
}

func actions(s *panetest.Stage) (said []string) {
	for _, step := range s.Steps(reference) {
		said = append(said, step.Action.String())
	}
	return said
}

func TestOneSelectionDrivesTheListTheFilmstripAndTheDetails(t *testing.T) {
	s := openRecorded(t)
	kittest.All[*runview.Filmstrip](s.Window)[0].OnSelect(2)
	_, step := s.Selection.Get()
	assert.Equal(t, 2, step)
	assert.Regexp(t, `(?s)Step 3\n.*Window\norders.xlsx - Calc\nControl\ntable cell “A3”\nWhen\n0:03, in phase 2`, s.Text())

	s.Window.Window().Canvas().Focus(kittest.All[*runview.StepList](s.Window)[0])
	s.Keys("down")
	assert.Contains(t, s.Text(), "Step 4\n")
}

func TestANoteStaysWithItsStep(t *testing.T) {
	s := openRecorded(t)
	s.Selection.Set(reference, 1)
	s.Fill(s.Entries()[0], "picks the 标题 row")
	s.Selection.Set(reference, 2)
	assert.Empty(t, s.Entries()[0].Text)
	assert.Equal(t, "picks the 标题 row", s.Steps(reference)[1].Note)

	s.Doc.Undo()
	assert.Empty(t, s.Steps(reference)[1].Note)
}

func TestDeletingAStepOrARunCanBeUndone(t *testing.T) {
	s := openRecorded(t)
	all := s.Steps(reference)
	s.Selection.Set(reference, 3)
	s.Tap("Delete the step")
	s.Await("Deleted step 4.")
	assert.Equal(t, all[:3], s.Steps(reference))
	s.Await("Step 3\n")
	s.Tap("Undo")
	assert.Equal(t, all, s.Steps(reference))

	s.Tap("Choose a run")
	s.Choose("Delete this run")
	s.Await("Do the task once")
	s.Tap("Undo")
	assert.Equal(t, all, s.Steps(reference))
}

func TestARunIsRecordedAcrossPhasesAndThenRedoneFromAStep(t *testing.T) {
	s := panetest.Open(t, New, desktoptest.Sandbox(t), twoPhases)
	s.Tap("Start recording")
	s.Await("Phase 1 of 2\nTidy the sheet.")
	s.AwaitDesk(workspace.DeskRecording)
	click(s, 100, 100)
	s.Tap("Pause")
	click(s, 200, 200)
	s.Tap("Resume")
	s.Tap("Ask")
	s.Type("Which rows?")
	s.Tap("Record the question")
	s.Await("Phase 2 of 2\n请只改第一行。")
	click(s, 300, 300)
	s.Tap("Done")
	s.Until("four steps", func() bool { return len(s.Steps(reference)) == 4 })
	want := []string{"click 100, 100", `ask "Which rows?"`, "click 300, 300", "done"}
	assert.Equal(t, want, actions(s))

	s.Selection.Set(reference, 2)
	s.Tap("Delete the step")
	s.Await("Deleted step 3.")
	s.Tap("Undo")
	s.Until("the step to be back", func() bool { return len(s.Steps(reference)) == 4 })
	s.Fill(s.Entries()[0], "noted while recording")
	s.Until("the note", func() bool { return s.Steps(reference)[2].Note == "noted while recording" })
	s.Tap("Stop recording")
	s.Await("“reference” has 4 steps.")
	assert.Equal(t, want, actions(s))

	s.Selection.Set(reference, 2)
	s.Tap("Re-record from here")
	s.AwaitDesk(workspace.DeskRecording)
	click(s, 400, 400)
	s.Tap("Stop recording")
	s.Await("“reference” has 3 steps.")
	assert.Equal(t, []string{want[0], want[1], "click 400, 400"}, actions(s))
	s.Tap("Keep the old one")
	assert.Equal(t, want, actions(s))
}

func TestAWrongAttemptIsNamedAndMustFail(t *testing.T) {
	s := panetest.Open(t, New, desktoptest.Sandbox(t), twoPhases)
	s.Tap("Choose a run")
	s.Choose("Record a wrong attempt…")
	s.Fill(s.Entries()[0], reference)
	s.Tap("Start recording")
	assert.Contains(t, s.Text(), "is taken")
	s.Fill(s.Entries()[0], "wrong-row")
	s.Tap("Start recording")
	s.AwaitDesk(workspace.DeskRecording)
	click(s, 100, 100)
	s.Tap("Next phase")
	s.Await("Phase 2 of 2")
	s.Tap("Stop recording")
	s.Await("“wrong-row” has 1 step.")

	run, err := s.Doc.Run("wrong-row")
	require.NoError(t, err)
	assert.Equal(t, model.VerdictFail, run.Expect)
	assert.Contains(t, s.Text(), "must fail")
	s.Tap("Choose a run")
	s.Choose(reference)
	s.Await("not recorded")
}
