package stage

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl/desktoptest"
)

func TestFileSteps(t *testing.T) {
	s := start(t, `
setup:
  - copy: {from: assets/a.txt, to: "~/new/it's $(a).txt"}
  - copy: {from: assets/a.txt, to: ~/inside/}
  - copy: {from: assets/tree, to: ~/tree}
  - write: {to: ~/note.txt, text: "你好\n"}
  - mkdir: ~/empty/folder
  - remove: ~/tree/old
  - run: ./tree/tool.sh > ran.txt
`, map[string]string{"assets/a.txt": "a", "assets/tree/old/b": "b", "assets/tree/tool.sh": "#!/bin/sh\necho ran"})
	require.NoError(t, os.Chmod(filepath.Join(s.pack.Path, "assets/a.txt"), 0o444))
	require.NoError(t, os.Chmod(filepath.Join(s.pack.Path, "assets/tree/tool.sh"), 0o700))
	require.NoError(t, s.Setup(t.Context()))

	state := captured(t, s)
	assert.Equal(t, []string{"~/inside/a.txt", "~/new/it's $(a).txt", "~/note.txt", "~/ran.txt", "~/tree/tool.sh"}, filesIn(state))
	assert.Equal(t, "你好\n", textOf(t, state, "~/note.txt"))
	assert.Equal(t, "ran\n", textOf(t, state, "~/ran.txt"))
	folder, err := state.Stat("~/empty/folder")
	require.NoError(t, err)
	assert.Equal(t, model.KindDir, folder.Kind)
	copied, err := state.Stat("~/inside/a.txt")
	require.NoError(t, err)
	assert.Equal(t, fileMode, copied.Mode, "a read-only asset can be written in the guest")
}

func TestSetupStopsAtTheStepThatFails(t *testing.T) {
	s := start(t, "setup: [{mkdir: ~/a}, {run: 'echo no luck >&2; exit 1'}, {run: touch late}]", nil)
	assert.EqualError(t, s.Setup(t.Context()),
		`setup step 2 (run echo no luck >&2; exit 1): the command exited with status 1: "no luck"`)
	assert.Empty(t, filesIn(captured(t, s)))
}

func TestFailingStepsSayWhy(t *testing.T) {
	s := start(t, "", map[string]string{"assets/a": ""})
	const brief = 200 * time.Millisecond
	for _, test := range []struct {
		step  model.SetupStep
		want  string
		unfit bool
	}{
		{model.SetupStep{Kind: model.SetupCopy, From: "assets/b", Path: "~/b"}, "the asset assets/b is missing", true},
		{model.SetupStep{Kind: model.SetupCopy, From: "assets/../task.yaml", Path: "~/b"}, "not in the task's assets/", true},
		{model.SetupStep{Kind: model.SetupRun, Command: "no-such-program"}, "a program is missing", true},
		{model.SetupStep{Kind: model.SetupRun, Command: "sleep 60", Timeout: brief}, "longer timeout", false},
		{model.SetupStep{Kind: model.SetupOpen, Path: "~/a.xlsx"}, "~/a.xlsx does not exist", false},
		{model.SetupStep{Kind: model.SetupOpen, Path: "~/a.unknown"}, "no app profile opens", true},
		{model.SetupStep{Kind: model.SetupLaunch, App: "clac"}, `no app profile called "clac"; there are: `, true},
		{model.SetupStep{Kind: model.SetupLaunch, Command: "no-such-program"}, "a program is missing", true},
		{model.SetupStep{Kind: model.SetupLaunch, Command: "exit 3", Window: "x"}, "status 3", false},
		{model.SetupStep{Kind: model.SetupFocus, Window: "Orders", Timeout: brief}, `a window called "Orders"`, false},
		{model.SetupStep{Kind: model.SetupKeys, Keys: "hyperspace"}, "hyperspace", true},
		{model.SetupStep{Kind: model.SetupSave, Path: "~/a.xlsx"}, "not open", false},
		{model.SetupStep{Kind: model.SetupWait, Expr: `exists("~/never")`, Timeout: brief}, "gave up after 200ms", false},
		{model.SetupStep{Kind: model.SetupWait, Expr: `exsits("~/a")`}, "exsits", true},
	} {
		err := s.Do(t.Context(), test.step)
		assert.ErrorContains(t, err, test.step.String()+": ")
		assert.ErrorContains(t, err, test.want)
		assert.Equal(t, test.unfit, Unfit(err), "%v", err)
	}
}

func TestLaunchedProgramStaysAndIsWaitedFor(t *testing.T) {
	s := start(t, `
setup:
  - launch: {command: 'until test -e go; do sleep 0.05; done; echo ready > /tmp/flag; sleep 600'}
  - run: touch go
  - wait: file("/tmp/flag").text == "ready\n" and live("test -e /tmp/flag").code == 0
finish:
  - run: exit 1
  - run: touch after
  - wait: exists("~/after") and not before.exists("~/after")
`, nil)
	require.NoError(t, s.Setup(t.Context()))
	captured(t, s)

	err := s.Finish(t.Context())
	assert.EqualError(t, err, "finish step 1 (run exit 1): the command exited with status 1")
	assert.Contains(t, filesIn(captured(t, s)), "~/after")
}

func TestPreflightNamesEveryStepThatCannotWork(t *testing.T) {
	err := Preflight(openTask(t, "setup: [{open: ~/a.unknown}]\nfinish: [{mkdir: ~/a}, {copy: {from: assets/b, to: ~/b}}]", nil))
	assert.ErrorContains(t, err, "setup step 1 (open ~/a.unknown): no app profile opens")
	assert.ErrorContains(t, err, "finish step 2 (copy assets/b to ~/b): the asset assets/b is missing")
}

func TestMissingAppNamesItsPackage(t *testing.T) {
	pack := openTask(t, "apps: [paint]", map[string]string{"apps/paint.yaml": `
{format: 1, id: paint, name: Paint, packages: [paint-gtk], programs: [sh, no-such-paint], launch: x, ready: {class: x}}`})
	_, err := Start(t.Context(), desktoptest.Sandbox(t), pack, nil)
	assert.EqualError(t, err, "Paint is not installed (no no-such-paint); it comes with: sudo apt-get install paint-gtk")
}
