package setup

import (
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/panetest"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl/sandbox"
)

const blankTask = "format: 1\nid: task\nscreen: 800x600\nphases:\n  - say: Tidy up.\n"

const threeSteps = blankTask + "setup:\n  - mkdir: ~/a\n  - mkdir: ~/b\n  - mkdir: ~/c\n"

func openOff(t *testing.T, taskFile string) *panetest.Stage {
	return panetest.Open(t, New, sandbox.New(sandbox.Options{}), taskFile)
}

func fill(s *panetest.Stage, kind model.SetupKind, texts ...string) {
	s.Tap(kindOf(kind).name)
	if kind == model.SetupWait { // its editor has the keyboard
		s.Type(texts[0])
		return
	}
	for i, text := range texts {
		s.Fill(s.Entries()[i], text)
	}
}

func setupPaths(s *panetest.Stage) (paths []string) {
	for _, step := range s.Doc.Task().Setup {
		paths = append(paths, step.Path)
	}
	return paths
}

func TestEveryKindOfStepIsAddedThroughItsForm(t *testing.T) {
	cases := map[model.SetupKind]struct {
		typed []string
		want  model.SetupStep
	}{
		model.SetupCopy:   {[]string{"assets/a.txt", " ~/a.txt "}, model.SetupStep{From: "assets/a.txt", Path: "~/a.txt"}},
		model.SetupWrite:  {[]string{"~/笔记.txt", " Item #3 "}, model.SetupStep{Path: "~/笔记.txt", Text: " Item #3 "}},
		model.SetupMkdir:  {[]string{"~/new"}, model.SetupStep{Path: "~/new"}},
		model.SetupRemove: {[]string{"~/old"}, model.SetupStep{Path: "~/old"}},
		model.SetupOpen:   {[]string{"~/a.csv", "calc"}, model.SetupStep{Path: "~/a.csv", App: "calc"}},
		model.SetupLaunch: {[]string{"", "xterm", "XTerm"}, model.SetupStep{Command: "xterm", Window: "XTerm"}},
		model.SetupRun:    {[]string{"! false", "90s"}, model.SetupStep{Command: "! false", Timeout: 90 * time.Second}},
		model.SetupTabs:   {[]string{" about:blank"}, model.SetupStep{URLs: []string{"about:blank"}}},
		model.SetupFocus:  {[]string{"Calc"}, model.SetupStep{Window: "Calc"}},
		model.SetupClose:  {[]string{"Tip"}, model.SetupStep{Window: "Tip"}},
		model.SetupKeys:   {[]string{"ctrl+home"}, model.SetupStep{Keys: "ctrl+home"}},
		model.SetupSave:   {[]string{"~/a.xlsx"}, model.SetupStep{Path: "~/a.xlsx"}},
		model.SetupWait:   {[]string{`!exists("~/a")`}, model.SetupStep{Expr: `!exists("~/a")`}},
	}
	s := openOff(t, blankTask)
	for i, kind := range model.SetupKinds {
		c := cases[kind]
		c.want.Kind = kind
		s.Tap("Add a finish step")
		fill(s, kind, c.typed...)
		s.Tap("Add step")
		require.Len(t, s.Doc.Task().Finish, i+1, s.Text())
		assert.Equal(t, c.want, s.Doc.Task().Finish[i])

		reopened, err := draftOf(c.want).step()
		require.NoError(t, err)
		assert.Equal(t, c.want, reopened, "editing a step and changing nothing keeps it")
	}
}

func TestFormRefusesABadStepAndKeepsWhatWasTyped(t *testing.T) {
	s := openOff(t, blankTask)
	s.Tap("Add a setup step")
	for _, c := range []struct {
		kind  model.SetupKind
		typed []string
		says  string
	}{
		{model.SetupOpen, nil, "“File” is empty"},
		{model.SetupKeys, []string{"ctrl+hyperspace"}, `"hyperspace"`},
		{model.SetupWait, []string{`exist("~/a")`}, "exists"},
		{model.SetupMkdir, []string{"~/a", "soon"}, `the time limit "soon"`},
	} {
		fill(s, c.kind, c.typed...)
		s.Tap("Add step")
		assert.Contains(t, s.Text(), c.says)
	}
	assert.Empty(t, s.Doc.Task().Setup)
	assert.Equal(t, "~/a", s.Entries()[0].Text)
}

func TestStepsAreMovedEditedRemovedAndBroughtBack(t *testing.T) {
	s := openOff(t, threeSteps)
	s.Tap("Make folder a")
	assert.True(t, s.Buttons("Try")[0].Disabled(), "there is no desktop to try it on")
	top := func(o fyne.CanvasObject) float32 { return fyne.CurrentApp().Driver().AbsolutePositionForObject(o).Y }
	last := kittest.All[*kit.Tile](s.Window)[1]
	assert.LessOrEqual(t, top(last)+last.Size().Height, top(s.Buttons("Add a finish step")[0]), "the tools make room for themselves")
	s.Tap("Move down")
	s.Tap("Move down")
	assert.Equal(t, []string{"~/b", "~/c", "~/a"}, setupPaths(s))

	s.Tap("Edit")
	s.Fill(s.Entries()[0], "~/z")
	s.Tap("Save step")
	s.Tap("Remove the step")
	assert.Equal(t, []string{"~/b", "~/c"}, setupPaths(s))
	s.Tap("Undo")
	assert.Equal(t, []string{"~/b", "~/c", "~/z"}, setupPaths(s))
}

func TestAnOpenFormNeverOverwritesAnotherStep(t *testing.T) {
	s := openOff(t, threeSteps)
	s.Tap("Make folder a")
	s.Tap("Edit")
	require.NoError(t, s.Doc.Edit("Outside", func(task *model.Task) { task.Setup = task.Setup[1:] }))
	s.Tap("Save step")
	assert.Contains(t, s.Text(), "changed elsewhere")
	assert.Equal(t, []string{"~/b", "~/c"}, setupPaths(s))
}

func TestUndoInAToastLeavesALaterEditAlone(t *testing.T) {
	s := openOff(t, threeSteps)
	s.Tap("Make folder a")
	s.Tap("Remove the step")
	s.Tap("Make folder b")
	s.Tap("Remove the step")
	s.Tap("Undo") // in the older toast
	assert.Equal(t, []string{"~/c"}, setupPaths(s))
	assert.Contains(t, s.Text(), "no longer the latest edit")
}
