package dcresults

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestAnEpisodeComesBackFromTheirLayout(t *testing.T) {
	runs := model.OpenRuns(t.TempDir())
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 640, 400))))
	shot, err := runs.Shots().PutBytes(picture.Bytes())
	require.NoError(t, err)
	run := &model.Run{
		Steps: []model.Step{
			{Action: model.Action{Type: model.Click, X: 3, Y: 4}, Turn: 1, After: shot, Reply: "there"},
			{Action: model.Action{Type: model.Ask, Text: "Which?"}, Turn: 2, After: shot},
			{Action: model.Action{Type: model.Done}, Turn: 3, Phase: 1, After: shot},
		},
		Messages: []model.Message{{Role: "user", Text: "Go.", Turn: 1}, {Role: "user", Text: "This.", Phase: 1, Turn: 3}},
	}
	root := t.TempDir()
	folder := At(root, "exec:../agent", 1, "calc", "totals")
	require.NoError(t, folder.Write(runs, run, model.VerdictFail, 0.5))
	found, err := Find(root)
	require.NoError(t, err)
	require.Equal(t, []Folder{folder}, found)

	back, err := folder.Read(model.OpenRuns(t.TempDir()), "episode")
	require.NoError(t, err)
	assert.Equal(t, model.Size{Width: 640, Height: 400}, back.Screen)
	assert.Equal(t, run.Messages, back.Messages)
	require.Len(t, back.Steps, 3)
	for i, step := range back.Steps {
		assert.Equal(t, run.Steps[i].Action, step.Action)
		assert.Equal(t, run.Steps[i].Phase, step.Phase)
		assert.Equal(t, shot, step.After)
	}
	verdict, score := folder.Score()
	assert.Equal(t, model.VerdictFail, verdict)
	assert.Equal(t, 0.5, score)

	require.NoError(t, folder.WriteScore(model.VerdictError, 0))
	assert.NoFileExists(t, folder.file(scoreFile))
}

func TestTheirActionsAreReadAndNeverRun(t *testing.T) {
	folder := Folder(t.TempDir())
	require.NoError(t, os.WriteFile(folder.file(trajectoryFile), []byte(
		`{"step_num": 1, "action": "import pyautogui\npyautogui.hotkey('ctrl', 's')", "screenshot_file": "../../outside.png"}
{"step_num": 2, "action": "open('a', 'w')"}
{"step_num": 3, "act`), 0o644))
	run, err := folder.Read(model.OpenRuns(t.TempDir()), "episode")
	require.NoError(t, err)
	require.Len(t, run.Steps, 2)
	assert.Equal(t, "ctrl+s", run.Steps[0].Action.Keys)
	assert.Contains(t, run.Steps[1].Note, "open(")
	verdict, _ := folder.Score()
	assert.Equal(t, model.VerdictError, verdict)
}
