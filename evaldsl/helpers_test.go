package evaldsl_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

const (
	pass    = model.VerdictPass
	fail    = model.VerdictFail
	errored = model.VerdictError
)

// stateOf is a state whose home holds the files.
func stateOf(t testing.TB, files map[string]string) *model.Snapshot {
	t.Helper()
	store := model.OpenStore(t.TempDir())
	entries := []model.Entry{{Path: model.Home, Kind: model.KindDir, Mode: 0o755}}
	for name, text := range files {
		hash, err := store.PutBytes([]byte(text))
		require.NoError(t, err)
		entries = append(entries, model.Entry{
			Path: model.GuestPath(name), Kind: model.KindFile, Mode: 0o644, Size: int64(len(text)), Hash: hash,
		})
	}
	return model.NewSnapshot(store, "sandbox", model.Extent{Roots: []string{model.Home}}, entries)
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("readers", "xlsx", "testdata", name))
	require.NoError(t, err)
	return string(data)
}

func taskOf(expr string, lets ...model.Binding) *model.Task {
	return &model.Task{Let: lets, Date: "2031-03-04", Checks: []model.Check{{Name: "it", Expr: expr}}}
}

func judge(t testing.TB, evidence evaldsl.Evidence, expr string, lets ...model.Binding) model.CheckResult {
	t.Helper()
	program, problems := evaldsl.Compile(taskOf(expr, lets...))
	require.NoError(t, problems.Err())
	return program.Judge(t.Context(), evidence).Checks[0]
}

type verdictCase struct {
	expr    string
	verdict model.Verdict
	reason  string
}

func judgeAll(t *testing.T, evidence evaldsl.Evidence, cases []verdictCase, lets ...model.Binding) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.expr, func(t *testing.T) {
			result := judge(t, evidence, c.expr, lets...)
			require.Equal(t, c.verdict, result.Verdict, result.Reason)
			require.Contains(t, result.Reason, c.reason)
		})
	}
}
