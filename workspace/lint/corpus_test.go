package lint

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/workspace/suite"
)

func corpus(t testing.TB) string {
	t.Helper()
	if os.Getenv("STUDIO_CORPUS") == "" {
		t.Skip("STUDIO_CORPUS is not set")
	}
	return filepath.Join(os.Getenv("STUDIO_CORPUS"), "deskcraft")
}

func TestPublishedTasksComeInAreLintedAndGoOutTheSame(t *testing.T) {
	in, out := t.TempDir(), t.TempDir()
	imported, err := suite.Import(t.Context(), suite.ImportOptions{Source: corpus(t), Out: in})
	require.NoError(t, err)
	require.Len(t, imported, 538)
	names, paths := map[string]string{}, []string{}
	for _, task := range imported {
		require.Empty(t, task.Error)
		names[task.Task], paths = suite.ExportName(in, task.Task), append(paths, task.Task)
	}

	_, err = suite.Export(t.Context(), suite.ExportOptions{Tasks: names, Out: out})
	require.NoError(t, err)
	read := func(path string) string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	for _, task := range imported {
		require.JSONEq(t, read(task.Source), read(filepath.Join(out, names[task.Task]+".json")))
	}

	findings, err := All(t.Context(), paths, nil, nil)
	require.NoError(t, err)
	flagged := map[string][]string{}
	for _, f := range findings {
		flagged[f.Rule] = append(flagged[f.Rule], names[f.Task]+".json")
	}
	assert.Empty(t, flagged["invalid"])
	var defects map[string][]string
	require.NoError(t, json.NewDecoder(strings.NewReader(read(filepath.Join(corpus(t), "defects.json")))).Decode(&defects))
	for rule, defect := range map[string]string{
		"missing-reference": "cache_file_never_set_up", "duplicate-id": "duplicate_id", "missing-level": "difficulty_missing",
		"download-without-url": "download_step_without_url",
	} {
		assert.ElementsMatch(t, defects[defect], flagged[rule], rule)
	}
	assert.Subset(t, flagged["missing-asset"], defects["local_path_not_upstream"])
}

func BenchmarkImportPublishedTasks(b *testing.B) {
	source := corpus(b)
	for b.Loop() {
		_, err := suite.Import(b.Context(), suite.ImportOptions{Source: source, Out: b.TempDir()})
		require.NoError(b, err)
	}
}
