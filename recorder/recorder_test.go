package recorder

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

const (
	question = `zenity --entry --title Question --text Name > /tmp/answer`
	terminal = `xterm -T Shell -e env PS1='$ ' sh`
)

func TestAStepHasItsSurroundings(t *testing.T) {
	p := newRig(t).launch(question).shows("Question").record()
	p.write("a<B> 你é")
	require.NoError(t, p.recorder.Ask(t.Context(), "Is that right?"))
	require.NoError(t, p.recorder.NextPhase(t.Context()))
	p.click(p.find("button", "OK"))
	require.NoError(t, p.recorder.Done(t.Context()))
	run := p.stop()

	assert.Equal(t, "a<B> 你é\n", p.read("/tmp/answer"))
	require.Equal(t, []string{"type a<B> 你é", "ask Is that right?", "click", "done"}, actionsOf(run))
	typed, asked, clicked := run.Steps[0], run.Steps[1], run.Steps[2]
	assert.Equal(t, "text", typed.Control.Role)
	assert.Equal(t, "Question", clicked.Window.Title)
	assert.Equal(t, "OK", clicked.Control.Name)
	assert.Equal(t, []int{0, 1}, []int{asked.Phase, clicked.Phase})
	assert.True(t, p.runs.Store().Has(run.Start) && p.runs.Store().Has(asked.State) && p.runs.Store().Has(clicked.Target.Image))
	assert.NotEqual(t, typed.Before, typed.After)
	for _, step := range run.Steps {
		for _, shot := range []model.Hash{step.Before, step.After} {
			data, err := p.runs.Shots().Read(shot)
			require.NoError(t, err)
			picture, err := png.Decode(bytes.NewReader(data))
			require.NoError(t, err)
			assert.Equal(t, p.Screen().Size(), picture.Bounds().Size())
		}
	}
	stored, err := model.OpenRuns(p.dir).Load(run.Name)
	require.NoError(t, err)
	assert.Equal(t, run, stored)
}

func TestPauseEditAndContinue(t *testing.T) {
	p := newRig(t).launch(question).shows("Question").record()
	p.write("one")
	p.recorder.Pause()
	p.write("unseen")
	p.recorder.Resume()
	p.keys("home")
	p.keys("end")
	require.NoError(t, p.recorder.Edit(func(run *model.Run) {
		run.Steps[0].Note = "the name"
		DeleteStep(run, 1)
	}))
	first := p.stop()
	require.ErrorIs(t, p.recorder.Done(t.Context()), ErrStopped)

	again := p.record(func(o *Options) { *o = p.options(p.runs, first) })
	again.write("two\n")
	run := again.stop()
	assert.Equal(t, "oneunseentwo\n", p.read("/tmp/answer"))
	assert.Equal(t, []string{"type one", "key end", "type two", "key enter"}, actionsOf(run))
	assert.Equal(t, "the name", run.Steps[0].Note)
	assert.Equal(t, first.Start, run.Start)
	assert.Greater(t, run.Steps[2].At, run.Steps[1].At)
}

func TestASlowWriteIsCapturedAndReplayedWhole(t *testing.T) {
	const script = `sleep 0.5; { echo begun; sleep 1; echo whole; } > ~/out.txt`
	start := func() *rig {
		r := newRig(t)
		r.put("/tmp/save", script)
		return r.launch(terminal).shows("Shell")
	}
	p := start().record()
	p.write("sh /tmp/save\n")
	p.read("~/out.txt")
	run := p.stop()

	last := run.Steps[len(run.Steps)-1]
	assert.Equal(t, []string{"/home/user/out.txt"}, last.Saved)
	state, err := p.runs.State(last.State)
	require.NoError(t, err)
	entry, err := state.Stat("~/out.txt")
	require.NoError(t, err)
	assert.Equal(t, model.HashOf([]byte("begun\nwhole\n")), entry.Hash)

	fresh := start()
	require.NoError(t, fresh.replay(p.runs, run, defaultDeadline))
	assert.Equal(t, "begun\nwhole\n", fresh.read("~/out.txt"))
}

func TestAKilledRecorderLosesOnlyTheStepInProgress(t *testing.T) {
	const variable = "RECORD_UNTIL_KILLED"
	if dir := os.Getenv(variable); dir != "" {
		r := newRig(t).launch(question).shows("Question")
		p := r.record(func(o *Options) { *o = r.options(model.OpenRuns(dir), o.Run) })
		p.write("first")
		p.keys("home")
		p.keys("end")
		p.write("in progress")
		require.NoError(t, p.recorder.journal.sync())
		fmt.Println("typing")
		p.until(func(context.Context) bool { p.write("."); return false })
	}
	dir := t.TempDir()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+dir, "GOTMPDIR="+t.TempDir())
	out, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.NoError(t, child.Process.Kill())
	require.Error(t, child.Wait())
	if strings.HasPrefix(line, "PASS") {
		t.Skip("the sandbox does not run here")
	}
	require.Equal(t, "typing\n", line)

	runs := model.OpenRuns(dir)
	run, err := runs.Load(model.ReferenceRun)
	require.NoError(t, err)
	assert.Equal(t, []string{"type first", "key home", "key end"}, actionsOf(run))
	assert.NoError(t, newRig(t).launch(question).replay(runs, run, defaultDeadline))
}
