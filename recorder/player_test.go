package recorder

import (
	"context"
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// blind takes the accessibility tree away from a recorder.
func blind(o *Options) { o.Desktop = altered{Desktop: o.Desktop} }

func TestReplayWaitsForADialogThatComesLate(t *testing.T) {
	const first = `zenity --info --title First --text Ready; `
	p := newRig(t).launch(first + question).shows("First").record()
	p.click(p.find("button", "OK"))
	p.shows("Question")
	p.write("late")
	p.click(p.find("button", "OK"))
	run := p.stop()

	fresh := newRig(t).launch(first + "sleep 3; " + question)
	require.NoError(t, fresh.replay(p.runs, run, defaultDeadline))
	assert.Equal(t, "late\n", fresh.read("/tmp/answer"))
}

func TestReplayFollowsOrRefusesATarget(t *testing.T) {
	choice := func(title, buttons string) string {
		return `zenity --question --switch --width 500 --text Choose --title ` + title + ` ` + buttons + ` > /tmp/answer`
	}
	for name, adjust := range map[string][]func(*Options){"by control": nil, "on pixels alone": {blind}} {
		t.Run(name, func(t *testing.T) {
			p := newRig(t).launch(choice("Pick", "--extra-button Archive --extra-button Destroy --extra-button Later")).shows("Pick").record(adjust...)
			p.click(p.find("button", "Archive"))
			run := p.stop()

			moved := newRig(t).launch(choice("Pick", "--extra-button Destroy --extra-button Archive --extra-button Later"))
			require.NoError(t, moved.replay(p.runs, run, defaultDeadline))
			assert.Equal(t, "Archive\n", moved.read("/tmp/answer"))

			for title, buttons := range map[string]string{
				"Pick":    "--extra-button Destroy --extra-button Forward --extra-button Later",
				"Another": "--extra-button Archive --extra-button Destroy --extra-button Later",
			} {
				wrong := newRig(t).launch(choice(title, buttons)).shows(title)
				var timeout *vmctl.TimeoutError
				require.ErrorAs(t, wrong.replay(p.runs, run, 2*time.Second), &timeout)
				assert.Contains(t, timeout.For, `the window "Pick"`)
				assert.Contains(t, timeout.Hint, "record again")
				wrong.shows(title) // nothing was clicked
			}
		})
	}
}

func TestTextPastedFromTheHostIsReplayed(t *testing.T) {
	p := newRig(t).launch(question).shows("Question").record()
	require.NoError(t, p.Screen().SetClipboard("never pasted"))
	p.write("a ")
	require.NoError(t, p.Screen().SetClipboard("größe 你好"))
	p.shows("Question")
	p.keys("ctrl+v")
	p.shows("Question")
	p.keys("ctrl+a")
	p.keys("ctrl+c")
	p.until(func(context.Context) bool { return p.Screen().(vmctl.ClipboardMemory).Offered() == "" })
	p.keys("end")
	p.keys("ctrl+v")
	p.shows("Question")
	p.keys("enter")
	run := p.stop()
	const want = "a größe 你好a größe 你好\n"
	require.Equal(t, want, p.read("/tmp/answer"))
	assertNowhere(t, p.dir, "never pasted")

	fresh := newRig(t).launch(question)
	require.NoError(t, fresh.replay(p.runs, run, defaultDeadline))
	assert.Equal(t, want, fresh.read("/tmp/answer"))
}

func TestKeysTypedAheadGoToTheDialogThatTheyWereMeantFor(t *testing.T) {
	editor := model.Window{ID: 1, Title: "Report", Class: "editor", PID: 7, Active: true}
	dialog := model.Window{ID: 2, Title: "Keep format?", Class: "editor", PID: 7, Active: true, Dialog: true}
	stranger := model.Window{ID: 3, Title: "Updates", Class: "updater", PID: 9, Active: true, Dialog: true}
	behind := editor
	behind.Active = false
	enter := model.Step{Action: model.Action{Type: model.Key, Keys: "enter"}, Window: editor}
	taken := func(hurried bool, over model.Window) bool {
		enter.Hurried = hurried
		s := search{Player: &Player{windows: []model.Window{editor}}, step: enter}
		_, found := s.findWindow([]model.Window{behind, over})
		return found.patience != absent
	}
	assert.True(t, taken(true, dialog))
	assert.False(t, taken(false, dialog), "the person had time to see that no dialog came")
	assert.False(t, taken(true, stranger))
}

func TestAMovedDragKeepsItsShape(t *testing.T) {
	drag := model.Action{Type: model.Drag, X: 1, Y: 2, ToX: 5, ToY: 6, Via: []model.Point{{X: 3, Y: 4}}}
	assert.Equal(t, model.Action{Type: model.Drag, X: 11, Y: 22, ToX: 15, ToY: 26, Via: []model.Point{{X: 13, Y: 24}}}, shifted(drag, image.Pt(10, 20)))
	assert.Equal(t, 3, drag.Via[0].X, "the run is left as it was")
}
