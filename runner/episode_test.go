package runner

import (
	"bytes"
	"errors"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

const onePhase = "phases: [{say: Make the file.}]\n"

func TestEpisodeIsStoredAndJudgedAgainWithoutADesktop(t *testing.T) {
	pack := taskOf(t, shellTask+`  - {name: Commands, expr: 'run("ls made").code == 0 and live("echo " + string(file("~/made").size)).stdout == "0\n"'}
phases:
  - {say: Make a file., until: agent_asks}
  - {say: Call it made.}
`)
	var messages []string
	ask := model.Action{Type: model.Ask, Text: "What name?"}
	agent := scripted(func(seen Observation) ([]model.Action, error) {
		messages = append(messages, seen.Message)
		size, err := png.DecodeConfig(bytes.NewReader(seen.Screenshot))
		assert.Equal(t, 800, size.Width)
		return [][]model.Action{{ask, makeFile}, {makeFile}, {done}}[seen.Turn-1], err
	})
	result, runs := play(t, EpisodeOptions{Pack: pack, Agent: agent})
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	assert.Equal(t, 3, result.Steps)
	assert.Equal(t, 1.0, result.Score)
	assert.Equal(t, []string{"Make a file.", "Call it made.", ""}, messages)

	run, err := runs.Load(result.Run)
	require.NoError(t, err)
	assert.Equal(t, []model.Message{
		{Role: "user", Text: "Make a file.", Turn: 1},
		{Role: "agent", Text: "What name?", Turn: 1},
		{Role: "user", Text: "Call it made.", Phase: 1, Turn: 2},
	}, run.Messages)
	require.Len(t, run.Steps, 3, "nothing is done after an ask")
	for i, step := range run.Steps {
		assert.Equal(t, i+1, step.Turn)
		assert.True(t, runs.Shots().Has(step.Before) && runs.Shots().Has(step.After))
	}
	assert.NotEmpty(t, run.Steps[0].State, "a phase ended here")
	assert.Equal(t, "Shell", run.Steps[1].Window.Title)

	again := JudgeRun(t.Context(), pack, runs, run, nil)
	assert.Equal(t, model.VerdictPass, again.Verdict, again.Reason)
}

func TestAgentsFaultsAreJudgedAsTheDesktopStands(t *testing.T) {
	crash := scripted(func(Observation) ([]model.Action, error) { return []model.Action{makeFile}, errors.New("it crashed") })
	ask := model.Action{Type: model.Ask, Text: "Really?"}
	const waitForFile = "finish: [{wait: 'exists(\"~/made\")'}]\n"
	for name, test := range map[string]struct {
		task    string
		agent   Agent
		verdict model.Verdict
		steps   int
		reason  string
	}{
		"nothing done": {onePhase, noopAgent{}, model.VerdictFail, 1, "The file is made"},
		"crash":        {onePhase + waitForFile, crash, model.VerdictPass, 1, "the agent stopped in turn 1: it crashed"},
		"nonsense": {onePhase, replies([]model.Action{{Type: model.Key, Keys: "hyperspace"}, makeFile}),
			model.VerdictFail, 1, "hyperspace"},
		"endless questions": {onePhase, replies([]model.Action{ask}), model.VerdictFail, 4, "out of steps (phase 1 of 1)"},
		"no question": {"phases: [{say: a, until: agent_asks}, {say: b}]\n", noopAgent{},
			model.VerdictFail, 1, "did not ask (phase 1 of 2)"},
		"fail after success": {onePhase + waitForFile, replies([]model.Action{makeFile, {Type: model.Fail}}),
			model.VerdictFail, 1, "gave up"},
		"nothing left to finish": {onePhase + "finish: [{save: ~/a.xlsx}]\n", noopAgent{},
			model.VerdictFail, 1, "finish step 1 (save ~/a.xlsx): the document is not open"},
	} {
		t.Run(name, func(t *testing.T) {
			pack := taskOf(t, shellTask+test.task)
			result, runs := play(t, EpisodeOptions{Pack: pack, Agent: test.agent, MaxSteps: 4})
			assert.Equal(t, test.verdict, result.Verdict)
			assert.Equal(t, test.steps, result.Steps)
			assert.Contains(t, result.Reason, test.reason)
			run, err := runs.Load(result.Run)
			require.NoError(t, err)
			again := JudgeRun(t.Context(), pack, runs, run, nil)
			assert.Equal(t, test.verdict, again.Verdict)
			assert.Equal(t, result.Score, again.Score)
		})
	}
}

const anyCheck = "checks: [{name: Any, expr: 'exists(\"~\")'}]\n"

func TestTaskIsVettedBeforeADesktopStarts(t *testing.T) {
	for task, reason := range map[string]string{
		"checks: [{name: Typo, expr: 'exsits(\"~\")'}]":          "task.yaml:4",
		"checks: [{name: Ref, expr: 'reference.exists(\"~\")'}]": "reference",
		"":                        "no checks",
		anyCheck + "apps: [clac]": `no app profile called "clac"`,
		anyCheck + "setup: [{copy: {from: assets/a, to: ~/a}}]": "setup step 1 (copy assets/a to ~/a): the asset assets/a is missing",
	} {
		result, _ := play(t, EpisodeOptions{Pack: taskOf(t, onePhase+task), Agent: noopAgent{}, Provider: noDesktop{t}})
		assert.Equal(t, model.VerdictError, result.Verdict)
		assert.Contains(t, result.Reason, reason)
	}
}

func TestFailedSetupIsAnErrorAndNoEpisode(t *testing.T) {
	agent := scripted(func(Observation) ([]model.Action, error) {
		t.Error("the agent was given a turn")
		return []model.Action{done}, nil
	})
	result, runs := play(t, EpisodeOptions{Pack: taskOf(t, onePhase+anyCheck+"setup: [{run: exit 1}]"), Agent: agent})
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.Equal(t, "setup step 1 (run exit 1): the command exited with status 1", result.Reason)
	names, err := runs.Names()
	require.NoError(t, err)
	assert.Empty(t, names)
}

func TestMachinesFaultsAreErrors(t *testing.T) {
	result, _ := play(t, EpisodeOptions{Pack: taskOf(t, onePhase+anyCheck+"finish: [{run: no-such-program}]"), Agent: noopAgent{}})
	assert.Equal(t, model.VerdictError, result.Verdict)
	assert.Contains(t, result.Reason, "finish step 1")

	for _, last := range []model.Action{done, makeFile} {
		pack := taskOf(t, onePhase+anyCheck)
		result, runs := play(t, EpisodeOptions{Pack: pack, Agent: scripted(func(seen Observation) ([]model.Action, error) {
			return []model.Action{last}, seen.Desktop.Stop()
		})})
		assert.Equal(t, model.VerdictError, result.Verdict)
		assert.Contains(t, result.Reason, "the desktop was lost")
		run, err := runs.Load(result.Run)
		require.NoError(t, err)
		assert.Equal(t, model.VerdictError, JudgeRun(t.Context(), pack, runs, run, nil).Verdict)
	}
}
