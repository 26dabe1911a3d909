package model

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func typing(text string) Step { return Step{Action: Action{Type: Type, Text: text}} }

func loadRun(t *testing.T, dir, name string) *Run {
	run, err := OpenRuns(dir).Load(name)
	require.NoError(t, err)
	return run
}

func TestAppendKeepsTheFileInStepWithTheRun(t *testing.T) {
	dir := filepath.Join(t.TempDir(), RunsDir)
	runs, run := OpenRuns(dir), &Run{Format: RunFormat, Name: "另一种 way"}
	for _, before := range []func(){
		func() {}, func() {},
		func() { run.Messages = []Message{{Role: "user", Text: "a\nb"}} },
		func() { run.Steps = run.Steps[:1] },
		func() { writeTree(t, dir, map[string]string{run.Name + runSuffix: "{}"}) },
		func() { require.NoError(t, runs.Delete(run.Name)) },
	} {
		before()
		require.NoError(t, runs.Append(run, typing("<a>\n")))
		assert.Equal(t, run, loadRun(t, dir, run.Name))
	}
	assert.ErrorContains(t, runs.Append(run, Step{State: "../a"}), "not a hash")
	assert.Equal(t, run, loadRun(t, dir, run.Name))
}

func TestAppendDoesNotRewriteTheFile(t *testing.T) {
	dir := t.TempDir()
	runs, run := OpenRuns(dir), &Run{Name: "a"}
	var files [2]fs.FileInfo
	for i := range files {
		require.NoError(t, runs.Append(run, typing("a")))
		var err error
		files[i], err = os.Stat(filepath.Join(dir, "a"+runSuffix))
		require.NoError(t, err)
	}
	assert.True(t, os.SameFile(files[0], files[1]))
}

func TestCrashLosesOnlyTheStepInProgress(t *testing.T) {
	data, err := (&Run{Steps: []Step{typing("one"), typing("two")}}).encode()
	require.NoError(t, err)
	for size := bytes.LastIndex(data, []byte(`{"action"`)); size < len(data)-1; size++ {
		run, err := decodeRun(data[:size])
		require.NoError(t, err)
		assert.Equal(t, []Step{typing("one")}, run.Steps)
	}

	dir := t.TempDir()
	writeTree(t, dir, map[string]string{"a" + runSuffix: string(data[:len(data)-9])})
	require.NoError(t, OpenRuns(dir).Append(loadRun(t, dir, "a"), typing("three")))
	assert.Equal(t, []Step{typing("one"), typing("three")}, loadRun(t, dir, "a").Steps)
}

func TestBadRunIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "line 1",
		`{"format":2,"screen":"new"}`:    "update Desk Studio",
		`{"format":1,"start":"../../a"}`: "not a hash",
		`{"format":1,"expect":"maybe"}`:  "pass or fail",
		"{\"format\":1}\n{}\n<<<<\n{}\n": "line 3",
	} {
		_, err := decodeRun([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}

func TestRunNames(t *testing.T) {
	runs := OpenRuns(filepath.Join(t.TempDir(), "new"))
	for _, name := range []string{"", "..", "../a", "a/b", `a\b`, ".a", "a ", "-a", "a\n", "NUL", "com1.a", "\xff", strings.Repeat("a", 201)} {
		assert.Error(t, runs.Save(&Run{Name: name}), name)
	}
	_, err := runs.Load("b")
	assert.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, runs.Save(&Run{Name: "b"}))
	require.NoError(t, runs.Save(&Run{Name: contentDir}))
	assert.ErrorIs(t, runs.Rename("b", contentDir), fs.ErrExist)
	require.NoError(t, runs.Rename("b", "d"))
	names, err := runs.Names()
	require.NoError(t, err)
	assert.Equal(t, []string{contentDir, "d"}, names)
}

func TestPrune(t *testing.T) {
	pack := recordedTask(t)
	runs := pack.Runs
	require.NoError(t, runs.Delete("wrong"))
	stray := put(t, runs.Shots(), "stray")

	writeTree(t, pack.Path, map[string]string{"runs/torn" + runSuffix: "{"})
	assert.ErrorContains(t, runs.Prune(), "nothing was pruned")
	assert.True(t, runs.Shots().Has(stray))

	require.NoError(t, runs.Delete("torn"))
	require.NoError(t, runs.Prune())
	for text, kept := range map[string]bool{"start": true, "halfway": true, "end": true, "crop": true, "wrong": false} {
		assert.Equal(t, kept, runs.Store().Has(HashOf([]byte(text))), text)
	}
	assert.True(t, runs.Shots().Has(HashOf([]byte("screenshot"))))
	assert.False(t, runs.Shots().Has(stray))
}

func TestRunsSurviveGitWithAutocrlf(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	dir, clone := t.TempDir(), t.TempDir()
	runs := OpenRuns(filepath.Join(dir, RunsDir))
	state, shot := putState(t, runs.Store(), "a\nb\n"), put(t, runs.Shots(), "screenshot")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"checkout-index", "--all", "--prefix", clone + "/"}} {
		git := exec.Command("git", append([]string{"-C", dir, "-c", "core.autocrlf=true"}, args...)...)
		git.Env = []string{"GIT_CONFIG_NOSYSTEM=1"}
		output, err := git.CombinedOutput()
		require.NoError(t, err, string(output))
	}
	runs = OpenRuns(filepath.Join(clone, RunsDir))
	snapshot, err := runs.State(state)
	require.NoError(t, err)
	assert.Equal(t, "a\nb\n", readState(t, snapshot, "~/a"))
	assert.False(t, runs.Shots().Has(shot))
}

func TestStepsAsPeopleReadThem(t *testing.T) {
	for want, value := range map[string]interface{ String() string }{
		"click 10, 20":                 Action{Type: Click, X: 10, Y: 20},
		"ctrl+right double click 0, 0": Action{Type: DoubleClick, Button: "right", Keys: "ctrl"},
		"drag 1, 2 to 3, 4":            Action{Type: Drag, X: 1, Y: 2, ToX: 3, ToY: 4},
		"scroll up 3 at 0, 0":          Action{Type: Scroll, DY: -3},
		`type "你好\n"`:                  Action{Type: Type, Text: "你好\n"},
		"key Down ×3":                  Action{Type: Key, Keys: "Down", Repeat: 3},
		"copy assets/a to ~/a":         SetupStep{Kind: SetupCopy, From: "assets/a", Path: "~/a"},
		"run cd a ls":                  SetupStep{Kind: SetupRun, Command: "cd a\nls\n"},
		"after 6 turns":                Trigger{Kind: StepCount, Count: 6},
	} {
		assert.Equal(t, want, value.String())
	}
}

func FuzzLoadRun(f *testing.F) {
	data, err := (&Run{Start: HashOf(nil), Steps: []Step{typing("a"), {Action: Action{Type: Drag, Via: []Point{{1, 2}}}}}}).encode()
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		run, err := decodeRun(data)
		if err != nil {
			return
		}
		saved, err := run.encode()
		require.NoError(t, err)
		again, err := decodeRun(saved)
		require.NoError(t, err)
		assert.Len(t, again.Steps, len(run.Steps))
		assert.Equal(t, run.States(), again.States())
	})
}

func BenchmarkAppendToA3000StepRun(b *testing.B) {
	runs, run := OpenRuns(b.TempDir()), &Run{Name: "a", Steps: make([]Step, 3000)}
	require.NoError(b, runs.Save(run))
	for b.Loop() {
		require.NoError(b, runs.Append(run, typing("a")))
	}
}
