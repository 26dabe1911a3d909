package runner

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl/desktoptest"
)

func resultLines(t *testing.T, out string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(out, ResultsFile))
	require.NoError(t, err)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' })
}

func TestBatchGoesOnPastABadTaskAndKeepsEarlierResults(t *testing.T) {
	good := tasktest.Write(t, "good", onePhase+anyCheck, nil)
	bad := tasktest.Write(t, "bad", "phases: 3", nil)
	out := t.TempDir()
	const earlier = `{"task":"earlier","verdict":"pa`
	require.NoError(t, os.WriteFile(filepath.Join(out, ResultsFile), []byte(earlier), 0o644))

	var announced int
	var told []Result
	results, err := RunBatch(t.Context(), BatchOptions{
		Paths: []string{bad, good, filepath.Dir(good)}, Agent: "noop", Provider: desktoptest.Sandbox(t), Jobs: 2, Repeat: 2, Out: out,
		OnStart: func(n int) { announced = n }, OnResult: func(r Result) { told = append(told, r) },
	})
	require.NoError(t, err)
	assert.Equal(t, 4, announced)
	assert.Equal(t, results, told)

	lines := resultLines(t, out)
	assert.Zero(t, slices.Index(lines, earlier), "a torn line stays, and swallows nothing")
	var verdicts []any
	for _, line := range lines[1:] {
		var fields map[string]any
		require.NoError(t, json.Unmarshal([]byte(line), &fields))
		for _, key := range []string{"task", "verdict", "score", "steps", "seconds"} {
			assert.Contains(t, fields, key)
		}
		verdicts = append(verdicts, fields["verdict"])
	}
	assert.ElementsMatch(t, []any{"error", "error", "pass", "pass"}, verdicts)
	names, err := model.OpenRuns(filepath.Join(out, model.RunsDir)).Names()
	require.NoError(t, err)
	assert.Len(t, names, 2)
}

func TestInterruptedBatchKeepsWhatIsDoneAndScoresNothingElse(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out := t.TempDir()
	results, err := RunBatch(ctx, BatchOptions{
		Paths: []string{
			tasktest.Write(t, "quick", onePhase+anyCheck, nil),
			tasktest.Write(t, "slow", onePhase+anyCheck+"finish: [{run: sleep 600, timeout: 10m}]", nil),
		},
		Agent: "noop", Provider: desktoptest.Sandbox(t), Repeat: 2, Out: out,
		OnProgress: func(_, stage string) {
			if strings.Contains(stage, "sleep") {
				cancel()
			}
		},
	})
	assert.ErrorIs(t, err, context.Canceled)
	require.Len(t, results, 1)
	assert.Equal(t, "quick", results[0].Task)
	assert.Len(t, resultLines(t, out), 1)
}

func TestBadBatchIsRefusedBeforeAnythingIsWritten(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	_, err := RunBatch(t.Context(), BatchOptions{Paths: []string{t.TempDir()}, Agent: "nope", Jobs: -1, Provider: noDesktop{t}, Out: out})
	for _, part := range []string{`no agent called "nope"`, "no task", "negative"} {
		assert.ErrorContains(t, err, part)
	}
	assert.NoDirExists(t, out)
}
