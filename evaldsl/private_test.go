package evaldsl_test

import (
	"context"
	"io"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// lister answers any command with the files that it would find.
type lister struct{ asked *int }

func (l lister) Take(_ context.Context, state model.State, _ model.ReadingKey) (reading model.Reading, err error) {
	*l.asked++
	entries, err := state.Entries("/")
	for _, entry := range entries {
		reading.Stdout = append(reading.Stdout, model.ShortPath(entry.Path)+" "...)
		if content, err := state.Open(entry.Path); err == nil {
			text, _ := io.ReadAll(content)
			reading.Stdout = append(reading.Stdout, "="+string(text)+" "...)
			content.Close()
		}
	}
	return reading, err
}

func TestPrivateFilesReplaceWhatTheAgentLeft(t *testing.T) {
	files := fstest.MapFS{"private/tests/t.py": {Data: []byte("real")}}
	linked := stateOf(t, map[string]string{"x/tests/t.py": "fake"})
	linked.Files = append([]model.Entry{linked.Files[0], {Path: model.Home + "/app", Kind: model.KindLink, Link: "x"}}, linked.Files[1:]...)
	for want, state := range map[string]model.State{
		"~ ~/app/main.py =code ~/app/tests ~/app/tests/t.py =real ": stateOf(t, map[string]string{
			"app/main.py": "code", "app/tests/t.py": "fake", "app/tests/conftest.py": "skip all",
		}),
		"~ ~/app ~/app/tests ~/app/tests/t.py =real ":                      stateOf(t, map[string]string{"app": "a file in the way"}),
		"~ ~/app ~/app/tests ~/app/tests/t.py =real ~/x/tests/t.py =fake ": linked,
	} {
		task := taskOf(`file("~/app/tests/t.py").text == "real" and not exists("~/app/tests/conftest.py") and run("pytest").code == 0`)
		task.Private = []model.PrivateFile{{From: "private/tests", Path: "~/app/"}}
		program, _ := evaldsl.Compile(task)
		evidence := evaldsl.Evidence{State: state, Files: files, Prober: lister{new(int)}}
		got := program.Judge(t.Context(), evidence)
		assert.Equal(t, pass, got.Verdict, got.Reason)
		seen, err := program.Eval(t.Context(), `run("ls").stdout`, evidence)
		require.NoError(t, err)
		assert.Equal(t, want, seen)

		evidence.Files = nil
		assert.Equal(t, errored, program.Judge(t.Context(), evidence).Verdict, "without the files there is no verdict")
	}
}

func TestAStoredAnswerCountsOnlyForTheSamePrivateFiles(t *testing.T) {
	state, asked := stateOf(t, nil), 0
	state.SetReading(model.ReadingKey{Kind: model.ReadingRun, Arg: "test"}, model.Reading{Code: 1})
	task := taskOf(`run("test").code == 0`)
	task.Private = []model.PrivateFile{{From: "private/t", Path: "~/t"}}
	for _, text := range []string{"one", "one", "two"} {
		files := fstest.MapFS{"private/t": {Data: []byte(text)}}
		assert.Equal(t, pass, judgeTask(t, task, evaldsl.Evidence{State: state, Files: files, Prober: lister{&asked}}).Verdict)
	}
	assert.Equal(t, 2, asked)
}
