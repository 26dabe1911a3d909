package workspace

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestABundleCarriesSharedFunctionsAndPrivateFiles(t *testing.T) {
	root := t.TempDir()
	put := func(name, text string) string {
		name = filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, model.WriteFileAtomic(name, []byte(text)))
		return name
	}
	const functions = "functions:\n  text_of(p): file(p).text\n  same(a, b): text_of(a) == text_of(b)\n  unused(): 1 +\n"
	put("space/"+model.FunctionsFile, functions)
	dir := filepath.Dir(put("space/group/t/task.yaml", "format: 1\nid: t\nphases:\n  - say: Do it.\nchecks:\n  - name: Right\n    expr: same(\"~/a\", \"~/want\")\n"))
	doc, err := OpenDocument(dir)
	require.NoError(t, err)
	defer doc.Close()
	require.Empty(t, doc.Problems())
	require.NoError(t, doc.AddPrivate([]string{put("want", "right")}))

	pack, err := model.OpenTask(dir)
	require.NoError(t, err)
	var zipped bytes.Buffer
	require.NoError(t, model.WriteBundle(&zipped, pack, model.BundleParts{}))
	bundle, err := model.OpenTask(put("t.taskbundle", zipped.String()))
	require.NoError(t, err)
	defer bundle.Close()
	assert.Len(t, bundle.Task.Functions, 2)

	put("state/home/user/want", "wrong")
	for text, want := range map[string]model.Verdict{"right": model.VerdictPass, "wrong": model.VerdictFail} {
		put("state/home/user/a", text)
		state, err := model.OpenFolderState(filepath.Join(root, "state"))
		require.NoError(t, err)
		got, err := Check(t.Context(), bundle, state, nil)
		require.NoError(t, err)
		assert.Equal(t, want, got.Verdict, got.Reason)
		require.NoError(t, state.Close())
	}

	put("space/"+model.FunctionsFile, "functions: {}\n")
	assert.Eventually(t, func() bool { return len(doc.Problems()) > 0 }, time.Minute, 10*time.Millisecond, "an open task follows the file")
}
