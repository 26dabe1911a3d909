package model

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const bundledTask = `id: a
setup:
- copy: {from: assets/a.txt, to: ~/a}
- copy: {from: ./assets/tools/, to: ~/tools}
phases: [{say: Do it}]
checks: [{name: Done, expr: 'true'}]
`

func recordedTask(t testing.TB) *TaskPack {
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{TaskFile: bundledTask, "assets/a.txt": "alpha", "assets/tools/运行.sh": "ls", "assets/unused": "unused"})
	require.NoError(t, os.Chmod(filepath.Join(dir, "assets/tools/运行.sh"), 0o700))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "assets/tools/empty"), 0o755))
	pack, err := OpenTask(dir)
	require.NoError(t, err)
	store := pack.Runs.Store()
	require.NoError(t, pack.Runs.Save(&Run{Name: "wrong", End: putState(t, store, "wrong")}))
	require.NoError(t, pack.Runs.Save(&Run{
		Name: ReferenceRun, Versions: map[string]string{"calc": "7.4"}, Start: putState(t, store, "start"), End: putState(t, store, "end"),
		Steps: []Step{{
			Action: Action{Type: Click}, Target: Target{Image: put(t, store, "crop")},
			Before: put(t, pack.Runs.Shots(), "screenshot"), State: putState(t, store, "halfway"),
		}},
	}))
	return pack
}

func bundleOf(t testing.TB, pack *TaskPack) []byte {
	var out bytes.Buffer
	require.NoError(t, WriteBundle(&out, pack, BundleParts{Proven: true, Extra: map[string][]byte{"apps/calc.yaml": []byte("id: calc")}}))
	return out.Bytes()
}

func openBytes(t *testing.T, data []byte) *TaskPack {
	path := filepath.Join(t.TempDir(), "a"+BundleSuffix)
	require.NoError(t, os.WriteFile(path, data, 0o644))
	pack, err := OpenTask(path)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, pack.Close()) })
	return pack
}

func TestBundleHoldsWhatARunnerNeedsAndNoMore(t *testing.T) {
	folder := recordedTask(t)
	data := bundleOf(t, folder)
	pack := openBytes(t, data)
	assert.Equal(t, folder.Task, pack.Task)
	assert.True(t, pack.Manifest.Proven)
	assert.Equal(t, map[string]string{"calc": "7.4"}, pack.Manifest.Versions)
	assert.NoError(t, fstest.TestFS(pack.Files, "assets/a.txt", "assets/tools/empty", "apps/calc.yaml"))
	info, err := fs.Stat(pack.Files, "assets/tools/运行.sh")
	require.NoError(t, err)
	assert.EqualValues(t, 0o755, info.Mode())

	run, err := pack.Reference()
	require.NoError(t, err)
	assert.True(t, pack.Runs.Store().Has(run.Steps[0].Target.Image))
	for h, want := range map[Hash]string{run.Start: "start", run.Last(): "end"} {
		state, err := pack.Runs.State(h)
		require.NoError(t, err)
		assert.Equal(t, want, readState(t, state, "~/a"))
	}
	for _, left := range []string{"screenshot", "wrong", "halfway", "unused"} {
		assert.NotContains(t, string(data), left)
	}
	assert.ErrorIs(t, pack.Runs.Save(run), ErrReadOnly)
}

func TestSameTaskGivesTheSameBundle(t *testing.T) {
	want := bundleOf(t, recordedTask(t))
	other := recordedTask(t).Path
	writeTree(t, other, map[string]string{TaskFile: "# A comment.\r\n" + strings.ReplaceAll(bundledTask, "\n", "\r\n")})
	require.NoError(t, os.Chmod(filepath.Join(other, "assets/a.txt"), 0o600))
	pack, err := OpenTask(filepath.Join(other, TaskFile))
	require.NoError(t, err)
	assert.Equal(t, want, bundleOf(t, pack))
	assert.Equal(t, want, bundleOf(t, openBytes(t, want)))
	assert.Equal(t, want, bundleOf(t, openBytes(t, repack(t, want, "", nil))), "also after another tool has compressed it")
}

func TestBuildReportsAllThatIsMissing(t *testing.T) {
	pack := recordedTask(t)
	pack.Task.Checks = nil
	require.NoError(t, os.Remove(filepath.Join(pack.Path, "assets/a.txt")))
	err := WriteBundle(io.Discard, pack, BundleParts{})
	assert.ErrorContains(t, err, "task.yaml:3: setup[0].copy.from: the asset assets/a.txt is missing")
	assert.ErrorContains(t, err, "the task has no checks")
}

// repack compresses a bundle again without the entry named drop, and lets add write more.
func repack(t testing.TB, data []byte, drop string, add func(*zip.Writer)) []byte {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range archive.File {
		if content, err := unpack(file); assert.NoError(t, err) && file.Name != drop {
			entry(t, file.Name, 0o644, string(content))(w)
		}
	}
	if add != nil {
		add(w)
	}
	require.NoError(t, w.Close())
	return out.Bytes()
}

func entry(t testing.TB, name string, mode fs.FileMode, text string) func(*zip.Writer) {
	return func(w *zip.Writer) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(mode)
		file, err := w.CreateHeader(header)
		require.NoError(t, err)
		_, err = io.WriteString(file, text)
		require.NoError(t, err)
	}
}

func TestDamagedBundleIsRefusedByName(t *testing.T) {
	good := bundleOf(t, recordedTask(t))
	with := func(name string, mode fs.FileMode) []byte { return repack(t, good, "", entry(t, name, mode, "a")) }
	replacing := func(name, text string) []byte { return repack(t, good, name, entry(t, name, 0o644, text)) }
	bomb := func(w *zip.Writer) {
		_, err := w.CreateRaw(&zip.FileHeader{Name: "bomb", Method: zip.Deflate, UncompressedSize64: 1 << 30})
		require.NoError(t, err)
	}
	for want, data := range map[string][]byte{
		"cut short":                          good[:len(good)/2],
		`"assets/a.txt": zip: checksum`:      bytes.Replace(good, []byte("alpha"), []byte("alphA"), 1),
		`"assets/a.txt": its content is not`: replacing("assets/a.txt", "other"),
		`"assets/a.txt" is missing`:          repack(t, good, "assets/a.txt", nil),
		"manifest.json: it is missing":       repack(t, good, manifestFile, nil),
		"update Desk Studio":                 replacing(manifestFile, `{"format": 2, "files": []}`),
		`"more": the manifest does not list`: with("more", 0o644),
		`"task.yaml": it is there twice`:     with(TaskFile, 0o644),
		`"link": it is a link`:               with("link", fs.ModeSymlink|0o777),
		`"../a": its name`:                   with("../a", 0o644),
		`"/a": its name`:                     with("/a", 0o644),
		`"C:a": its name`:                    with("C:a", 0o644),
		`"..\\a": its name`:                  with(`..\a`, 0o644),
		`"bomb": it unpacks to`:              repack(t, good, "", bomb),
	} {
		_, err := readBundle("a.taskbundle", bytes.NewReader(data), int64(len(data)))
		assert.ErrorContains(t, err, "the bundle a.taskbundle", want)
		assert.ErrorContains(t, err, want)
	}
}

func TestOpenTask(t *testing.T) {
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{"new/" + TaskFile: "id: a\n", "bad/" + TaskFile: "id: a\nlevel: L4\nphases:\n- sya: a\n- say:\n"})
	pack, err := OpenTask(filepath.Join(dir, "new"))
	require.NoError(t, err)
	_, err = pack.Reference()
	assert.ErrorIs(t, err, ErrNoReference)

	var problems Problems
	_, err = OpenTask(filepath.Join(dir, "bad"))
	require.ErrorAs(t, err, &problems)
	assert.Equal(t, []string{"1 checks", "2 level", "4 phases[0].sya", "4 phases[0].say", "5 phases[1].say"}, where(problems))

	_, err = OpenTask(dir)
	assert.ErrorContains(t, err, "is not a task")
}

func TestFindTasks(t *testing.T) {
	dir := t.TempDir()
	writeTree(t, dir, map[string]string{"b/c/task.yaml": "", "b/c/assets/task.yaml": "", "a.taskbundle": "", ".trash/d/task.yaml": "", "e.txt": ""})
	found, err := FindTasks(dir)
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "a.taskbundle"), filepath.Join(dir, "b", "c")}, found)
}

func FuzzOpenBundle(f *testing.F) {
	good := bundleOf(f, recordedTask(f))
	f.Add(good)
	f.Add(repack(f, good, "", nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		pack, err := readBundle("a", bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		for name, h := range pack.Manifest.Files {
			assert.False(t, slices.Contains(strings.Split(name, "/"), ".."), name)
			assert.Equal(t, h, HashOf([]byte(readFS(t, pack.Files, name))))
		}
	})
}
