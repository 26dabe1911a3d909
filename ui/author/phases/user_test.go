package phases

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/model"
	"deskstudio/ui/author/panetest"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/liveview"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func TestWatchingTriggersTheScenarioAndThePersonaAreEdited(t *testing.T) {
	s := open(t)
	s.Tap("agent_idle")
	s.Fill(s.Entries()[1], "2")
	assert.Equal(t, model.Trigger{Kind: model.AgentIdle, Count: 2}, s.Doc.Task().Phases[0].Until)
	s.Tap("when")
	s.Fill(s.Entries()[1], `exists("~/a")`)
	assert.Equal(t, model.Trigger{Kind: model.When, Expr: `exists("~/a")`}, s.Doc.Task().Phases[0].Until)

	s.Tap("No scenario")
	s.Choose("Requirement change")
	s.Tap("Persona")
	s.Type("In a hurry")
	s.Tap("Save")
	assert.Equal(t, "requirement_change", s.Doc.Task().Scenario)
	assert.Equal(t, "In a hurry", s.Doc.Task().Persona.Situation)
	s.GiveReference(2, 2)
	s.Pump()
	s.Shot("phases")
}

func TestTheAuthorPlaysTheAgentInADryRun(t *testing.T) {
	s := panetest.Open(t, New, desktoptest.Sandbox(t), `format: 1
id: task
screen: 800x600
setup: [{launch: {command: xterm -T Shell -e sh, window: Shell}}]
phases: [{say: Make the file., until: {when: 'exists("~/made")'}}, {say: Thank you., until: agent_asks}]
checks: [{name: It is there, expr: 'exists("~/made")'}]
`)
	s.Tap("Dry run")
	s.Await("Make the file.")
	live := kittest.All[*liveview.View](s.Window)[0]
	live.OnInput(vmctl.Event{Kind: vmctl.TextEvent, Text: ": > made\n"})
	// The shell may take more than one turn over the file.
	for turn := 2; !strings.Contains(s.Text(), "Thank you."); turn++ {
		s.Tap("Wait")
		s.Until("the turn", func() bool {
			return strings.Contains(s.Text(), "Thank you.") || strings.Contains(s.Text(), fmt.Sprint("turn ", turn+1))
		})
	}
	s.Shot("dry-run")
	s.Tap("Done")
	s.Await("Phase 1 ended on when")
	assert.Contains(t, s.Text(), "Pass")
	assert.Contains(t, s.Text(), "not ask")
	s.Shot("dry-run-verdict")
	s.Tap("Close")
	assert.Contains(t, s.Text(), "Add phase")
}
