package suite

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/workspace"
)

const sample = `{
  "id": "7f3a", "instruction": "Sort the list.", "related_apps": ["libreoffice calc"], "made_up": {"n": 1.50},
  "config": [
    {"type": "upload_file", "parameters": {"files": [{"local_path": "assets/list.csv", "path": "/home/user/list.csv"}]}},
    {"type": "launch", "parameters": {"command": ["libreoffice", "--nologo", "--calc", "/home/user/list.csv"]}},
    {"type": "launch", "parameters": {"command": ["socat", "tcp-listen:9222,fork", "tcp:localhost:1337"]}},
    {"type": "sleep", "parameters": {"seconds": 2.5}},
    {"type": "teleport", "parameters": {"to": "there"}}
  ],
  "evaluator": {
    "postconfig": [{"type": "activate_window", "parameters": {"window_name": "list.csv", "strict": false}}],
    "func": "compare_with_a_ruler",
    "result": {"type": "vm_file", "path": "/home/user/list.csv", "dest": "list.csv"},
    "expected": {"type": "cache_file", "path": "gold.csv"}
  }
}`

func writeTree(t testing.TB, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		_, err := copyOut(filepath.Join(dir, name), strings.NewReader(text))
		require.NoError(t, err)
	}
	return dir
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func importSample(t *testing.T, text string) *workspace.Document {
	t.Helper()
	checkout := writeTree(t, t.TempDir(), map[string]string{
		"evaluation_examples/all/calc/sort.json": text, "assets/list.csv": "b\na\n", "cache/7f3a/gold.csv": "a\nb\n", ".env": "key",
	})
	results, err := Import(t.Context(), ImportOptions{Source: filepath.Join(checkout, "evaluation_examples"), Out: t.TempDir()})
	require.NoError(t, err)
	require.Empty(t, results[0].Error)
	doc, err := workspace.OpenDocument(results[0].Task)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, doc.Close()) })
	return doc
}

// exported gives the task's JSON, the export's folder, and why it was refused if it was.
func exported(t *testing.T, doc *workspace.Document) (text, dir, refusal string) {
	t.Helper()
	require.NoError(t, doc.Flush())
	judge := filepath.Join(writeTree(t, t.TempDir(), map[string]string{"judge": "the static build"}), "judge")
	dir = t.TempDir()
	results, err := Export(t.Context(), ExportOptions{Tasks: map[string]string{doc.Dir(): "calc/sort"}, Out: dir, Judge: judge})
	require.NoError(t, err)
	if results[0].Error != "" {
		return "", dir, results[0].Error
	}
	return read(t, results[0].File), dir, ""
}

func TestImportMakesOurStepsAndTheGoldFileAReference(t *testing.T) {
	doc := importSample(t, "\ufeff"+strings.ReplaceAll(sample, "\n", "\r\n"))
	assert.Equal(t, "sort", filepath.Base(doc.Dir()))
	task := doc.Task()
	assert.Equal(t, []string{"calc"}, task.Apps)
	assert.Empty(t, task.Level)
	var steps []string
	for _, step := range task.Steps() {
		steps = append(steps, strings.Split(step.String(), " {")[0])
	}
	assert.Equal(t, []string{"copy assets/list.csv to ~/list.csv", "open ~/list.csv in calc", "sleep 2.5s", "foreign", "focus list.csv"}, steps)

	reference, err := doc.Run(model.ReferenceRun)
	require.NoError(t, err)
	state, err := doc.Pack().Runs.State(reference.End)
	require.NoError(t, err)
	entry, err := state.Stat("~/list.csv")
	require.NoError(t, err)
	assert.Equal(t, model.HashOf([]byte("a\nb\n")), entry.Hash)
}

func TestExportDiffersOnlyByTheEdit(t *testing.T) {
	text, dir, _ := exported(t, importSample(t, sample))
	assert.JSONEq(t, sample, text)
	assert.Contains(t, text, "1.50")
	assert.Equal(t, "b\na\n", read(t, dir, "assets", "list.csv"))
	assert.Equal(t, "a\nb\n", read(t, dir, "cache", "7f3a", "gold.csv"))
	assert.JSONEq(t, `{"calc": ["sort"]}`, read(t, dir, "standard_task.json"))

	for _, edit := range []struct {
		change   func(*model.Task)
		from, to string
	}{
		{func(t *model.Task) { t.Phases[0].Say = "Sort it." }, "Sort the list.", "Sort it."},
		{func(t *model.Task) { t.Level = "L2" }, `"id"`, `"difficulty": "L2", "id"`},
		{func(t *model.Task) { t.Apps = append(t.Apps, "writer") }, `calc"]`, `calc", "libreoffice_writer"]`},
		{func(t *model.Task) { t.Setup = slices.Delete(t.Setup, 2, 3) }, `{"type": "sleep", "parameters": {"seconds": 2.5}},`, ""},
		{func(t *model.Task) { t.Setup[2].Pause *= 2 }, "2.5", "5"},
	} {
		doc := importSample(t, sample)
		require.NoError(t, doc.Edit("Edit", edit.change))
		text, _, _ := exported(t, doc)
		assert.JSONEq(t, strings.Replace(sample, edit.from, edit.to, 1), text)
	}
}

func TestEditedAssetDoesNotReplaceTheOneThatOtherTasksShare(t *testing.T) {
	doc := importSample(t, sample)
	writeTree(t, doc.Dir(), map[string]string{"assets/list.csv": "edited"})
	text, dir, _ := exported(t, doc)
	assert.Contains(t, text, "assets/calc/sort/list.csv")
	assert.Equal(t, "edited", read(t, dir, "assets", "calc", "sort", "list.csv"))
	assert.NoFileExists(t, filepath.Join(dir, "assets", "list.csv"))
}

func TestEditedChecksAreJudgedByTheStaticBuild(t *testing.T) {
	doc := importSample(t, sample)
	require.NoError(t, doc.Edit("Checks", func(t *model.Task) { t.Checks[0].Expr = `file("~/list.csv").text == "a\nb\n"` }))
	text, dir, _ := exported(t, doc)
	assert.Contains(t, text, JudgeCommand)
	assert.NotContains(t, text, "ruler")
	assert.Equal(t, "the static build", read(t, dir, judgeAsset))
	bundle, err := model.OpenTask(filepath.Join(dir, "assets", "calc", "sort"+model.BundleSuffix))
	require.NoError(t, err)
	require.NoError(t, bundle.Close())

	require.NoError(t, doc.Edit("Trigger", func(t *model.Task) { t.Phases[0].Until = model.Trigger{Kind: model.When, Expr: "true"} }))
	_, _, refusal := exported(t, doc)
	assert.Contains(t, refusal, "no `when` trigger")
}

func TestATaskGetsNoFileFromOutsideItsCheckout(t *testing.T) {
	outside := filepath.Join(writeTree(t, t.TempDir(), map[string]string{"secret": "key"}), "secret")
	for _, local := range []string{outside, "../" + filepath.Base(filepath.Dir(outside)) + "/secret", ".env"} {
		doc := importSample(t, strings.Replace(sample, "assets/list.csv", local, 1))
		assert.NoFileExists(t, filepath.Join(doc.Dir(), "assets", "list.csv"), local)
	}
}

func TestBadFileStopsNothingAndNothingIsOverwritten(t *testing.T) {
	options := ImportOptions{Out: t.TempDir(), Source: writeTree(t, t.TempDir(), map[string]string{
		"a/bad.json": `{"evaluator": `, "a/good.json": sample, "index.json": `{"a": ["good"]}`,
	})}
	results, err := Import(t.Context(), options)
	require.NoError(t, err)
	require.Len(t, results, 2)
	assert.NotEmpty(t, results[0].Error)
	assert.Equal(t, filepath.Join(options.Out, "a", "good"), results[1].Task)

	writeTree(t, results[1].Task, map[string]string{model.TaskFile: "mine"})
	results, err = Import(t.Context(), options)
	require.NoError(t, err)
	assert.Contains(t, results[1].Error, "already exists")
	options.Replace = true
	_, err = Import(t.Context(), options)
	require.NoError(t, err)
	assert.Equal(t, "mine", read(t, options.Out, ".replaced", "good", model.TaskFile))
}

func TestFetchPinsWhatItDownloads(t *testing.T) {
	content, requests := "b\na\n", 0
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests++
		_, _ = w.Write([]byte(content))
	}))
	defer server.Close()
	remote := strings.NewReplacer(`"upload_file"`, `"download"`, `"local_path": "assets/list.csv"`, `"url": "`+server.URL+`/a"`,
		`"cache_file", "path": "gold.csv"`, `"cloud_file", "path": "`+server.URL+`/gold"`).Replace(sample)
	doc := importSample(t, remote)
	_, err := Fetcher{}.Fetch(t.Context(), doc)
	assert.ErrorContains(t, err, "--private")
	assert.Zero(t, requests)

	fetched, err := Fetcher{Private: true}.Fetch(t.Context(), doc)
	require.NoError(t, err)
	assert.Equal(t, 2, fetched)
	assert.Equal(t, model.HashOf([]byte(content)), doc.Task().Setup[0].Hash)
	assert.True(t, doc.Pack().Runs.Has(model.ReferenceRun))
	text, _, _ := exported(t, doc)
	assert.JSONEq(t, remote, text)

	content = "changed"
	require.NoError(t, os.Remove(filepath.Join(doc.Dir(), "assets", "list.csv")))
	_, err = Fetcher{Private: true}.Fetch(t.Context(), doc)
	assert.ErrorContains(t, err, "changed since it was pinned")
	assert.NoFileExists(t, filepath.Join(doc.Dir(), "assets", "list.csv"))
}

func FuzzConvert(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := convert("name", data)
		if err != nil {
			return
		}
		_, _, problems := model.ParseTask("task.yaml", []byte(c.origin.Task))
		assert.Empty(t, problems)
		assert.True(t, json.Valid(c.origin.JSON))
	})
}
