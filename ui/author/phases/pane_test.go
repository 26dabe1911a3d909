package phases

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/panetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl/sandbox"
)

func open(t *testing.T) *panetest.Stage {
	return panetest.Open(t, New, sandbox.New(sandbox.Options{}), "format: 1\nid: task\nphases:\n  - say: First.\n  - say: Second.\n")
}

func messages(s *panetest.Stage) (says []string) {
	for _, phase := range s.Doc.Task().Phases {
		says = append(says, phase.Say)
	}
	return says
}

func phasesOfSteps(s *panetest.Stage) (phases []int) {
	for _, step := range s.Steps(model.ReferenceRun) {
		phases = append(phases, step.Phase)
	}
	return phases
}

func TestPhasesAreAddedWrittenReorderedAndRemoved(t *testing.T) {
	s := open(t)
	assert.Contains(t, s.Text(), "No steps to divide yet")
	s.Tap("Add phase")
	s.Type("把它改名为 Item #3")
	assert.Equal(t, []string{"First.", "Second.", "把它改名为 Item #3"}, messages(s))

	test.Tap(s.Buttons("Say this earlier")[2])
	assert.Equal(t, []string{"First.", "把它改名为 Item #3", "Second."}, messages(s))
	assert.Equal(t, "Second.", s.Entries()[2].Text)

	s.Tap("Remove the phase")
	assert.Equal(t, []string{"把它改名为 Item #3", "Second."}, messages(s))
	assert.Len(t, s.Entries(), 2)
	s.Tap("Undo")
	s.Pump()
	assert.Equal(t, "First.", s.Entries()[0].Text)
}

func TestEachTriggerIsPickedAndExplained(t *testing.T) {
	s := open(t)
	until := func() model.Trigger { return s.Doc.Task().Phases[0].Until }
	s.Tap("agent_asks")
	assert.Equal(t, model.Trigger{Kind: model.AgentAsks}, until())
	assert.Contains(t, s.Text(), "The next message answers its question")

	s.Tap("step_count")
	count := s.Entries()[1]
	s.Fill(count, "12")
	assert.Equal(t, model.Trigger{Kind: model.StepCount, Count: 12}, until())
	assert.Contains(t, s.Text(), "interrupts after 12 turns")

	s.Fill(count, "0")
	assert.Contains(t, s.Text(), "Write a whole number")
	assert.Equal(t, 12, until().Count)
	s.Window.Window().Canvas().Unfocus()
	assert.Equal(t, "12", count.Text)

	s.Tap("agent_done")
	assert.Equal(t, model.Trigger{Kind: model.AgentDone}, until())
}

func TestARefreshNeverClobbersTyping(t *testing.T) {
	s := open(t)
	entry := s.Entries()[1]
	s.Fill(entry, "Freeze ")
	s.GiveReference(2, 2)
	require.NoError(t, s.Doc.Edit("Outside", func(task *model.Task) {
		task.Phases[0].Say, task.Phases[1].Say = "Changed.", "Changed too."
		task.Phases = append(task.Phases, model.Phase{Say: "Third.", Until: model.Trigger{Kind: model.AgentDone}})
	}))
	s.Pump()
	s.Type("the row.")
	assert.Equal(t, []string{"Changed.", "Freeze the row.", "Third."}, messages(s))
	assert.Equal(t, "Changed.", s.Entries()[0].Text)
}

func TestABoundaryIsDraggedOrPutAtTheSelectedStep(t *testing.T) {
	s := open(t)
	s.GiveReference(4, 1)
	var handle fyne.Draggable
	for _, object := range kittest.All[desktop.Cursorable](s.Window) {
		if object.Cursor() == desktop.HResizeCursor {
			handle = object.(fyne.Draggable)
		}
	}
	require.NotNil(t, handle)
	handle.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: fyne.NewPos(130, 0)}})
	handle.DragEnd()
	assert.Equal(t, []int{0, 1, 1, 1, 1}, phasesOfSteps(s))
	s.Await("steps 2–5")

	s.Selection.Set(model.ReferenceRun, 3)
	s.Tap("Start phase 3 at this step")
	assert.Equal(t, []int{0, 1, 1, 2, 2}, phasesOfSteps(s))
	assert.Len(t, messages(s), 3)

	s.Window.Window().Canvas().Focus(s.Entries()[1])
	_, step := s.Selection.Get()
	assert.Equal(t, 1, step, "entering a card selects its first step")
}
