package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func say(text string) func(*model.Task) { return func(t *model.Task) { t.Phases[0].Say = text } }

// behindItsBack edits the document and its file before either knows of the other.
func behindItsBack(t *testing.T, doc *Document, mine func(*model.Task), theirs string) {
	t.Helper()
	doc.disk.Lock()
	defer doc.disk.Unlock()
	require.NoError(t, doc.Edit("Mine", mine))
	write(t, filepath.Join(doc.Dir(), model.TaskFile), theirs)
}

func TestEditsAreSavedWithCommentsKept(t *testing.T) {
	doc := openDocument(t, noteTask)
	require.NoError(t, doc.Edit("Edit", func(task *model.Task) {
		task.Phases[0].Say = "Rename it to Item #3"
		task.Checks[0].Expr = `! exists("~/a")`
	}))
	eventually(t, "the save", func() bool { return strings.Contains(read(t, doc.Dir(), model.TaskFile), "Item #3") })

	assert.Contains(t, read(t, doc.Dir(), model.TaskFile), "# A person's comment.")
	saved := readTaskFile(doc.Dir())
	require.Empty(t, saved.problems)
	assert.Equal(t, "Rename it to Item #3", saved.task.Phases[0].Say)
	assert.Equal(t, `! exists("~/a")`, saved.task.Checks[0].Expr)
}

func TestTypingIsOneUndoStepAndDeletionsAreNot(t *testing.T) {
	doc := openDocument(t, noteTask)
	for _, text := range []string{"a", "ab", "abc"} {
		require.NoError(t, doc.Edit("Message", say(text)))
	}
	require.NoError(t, AddPhase(doc, 1))
	require.NoError(t, AddPhase(doc, 2))
	assert.Len(t, doc.history.undo, 3)
}

func TestUndoAndRedoRetraceAnyEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	doc := openDocument(t, noteTask)
	noteRun(t, doc.store, model.ReferenceRun, model.VerdictPass, "done")
	doc.Reload()
	picture := func() string {
		run, _ := doc.Run(model.ReferenceRun)
		return fmt.Sprintf("%+v %+v", doc.Task(), run)
	}
	pictures := []string{picture()}
	for i := range 60 {
		switch phases := len(doc.Task().Phases); random.IntN(3) {
		case 0:
			require.NoError(t, doc.Edit(fmt.Sprint(i), say(fmt.Sprint("message ", i))))
		case 1:
			require.NoError(t, AddPhase(doc, random.IntN(phases+1)))
		default:
			if RemovePhase(doc, random.IntN(phases)) != nil {
				continue
			}
		}
		pictures = append(pictures, picture())
		run, err := doc.Run(model.ReferenceRun)
		require.NoError(t, err)
		assert.Less(t, run.Steps[1].Phase, len(doc.Task().Phases))
	}
	for i := len(pictures) - 2; i >= 0; i-- {
		_, ok := doc.Undo()
		require.True(t, ok)
		require.Equal(t, pictures[i], picture())
	}
	for _, want := range pictures[1:] {
		_, ok := doc.Redo()
		require.True(t, ok)
		require.Equal(t, want, picture())
	}
	require.NoError(t, doc.Flush())
	assert.Equal(t, doc.Task(), readTaskFile(doc.Dir()).task.Clone())
}

func TestOutsideEditIsPickedUpAndCanBeUndone(t *testing.T) {
	doc := openDocument(t, noteTask)
	write(t, filepath.Join(doc.Dir(), model.TaskFile), strings.Replace(noteTask, "L1", "L3", 1))
	eventually(t, "the outside edit", func() bool { return doc.Task().Level == "L3" })

	label, _ := doc.Undo()
	assert.Equal(t, outsideLabel, label)
	assert.Equal(t, "L1", doc.Task().Level)
}

func TestOutsideEditOfAnotherKeyIsMerged(t *testing.T) {
	doc := openDocument(t, noteTask)
	behindItsBack(t, doc, say("mine"), strings.Replace(noteTask, "L1", "L3 # theirs", 1))
	require.NoError(t, doc.Flush())

	assert.False(t, doc.Conflict())
	assert.Contains(t, read(t, doc.Dir(), model.TaskFile), "level: L3 # theirs")
	assert.Equal(t, "mine", readTaskFile(doc.Dir()).task.Phases[0].Say)
}

func TestConflictLosesNeitherSide(t *testing.T) {
	theirs := strings.Replace(noteTask, "Replace the note's text with done.", "theirs", 1)
	for keepMine, want := range map[bool][2]string{true: {"mine", "theirs"}, false: {"theirs", "mine"}} {
		first := openDocument(t, noteTask)
		behindItsBack(t, first, say("mine"), theirs)
		require.NoError(t, first.Close())
		assert.Equal(t, theirs, read(t, first.Dir(), model.TaskFile))

		doc, err := OpenDocument(first.Dir())
		require.NoError(t, err)
		require.True(t, doc.Conflict(), "the conflict outlives the window")
		require.NoError(t, doc.Resolve(keepMine))
		assert.Equal(t, want[0], readTaskFile(doc.Dir()).task.Phases[0].Say)
		assert.NoFileExists(t, filepath.Join(doc.Dir(), UnsavedFile))
		doc.Undo()
		assert.Equal(t, want[1], doc.Task().Phases[0].Say)
		require.NoError(t, doc.Close())
	}
}

func TestOutsideTextThatDoesNotParseIsKeptAside(t *testing.T) {
	doc := openDocument(t, noteTask)
	behindItsBack(t, doc, say("mine"), noteTask+"  - [half")
	require.NoError(t, doc.Flush())
	require.NoError(t, doc.Resolve(true))

	assert.Equal(t, "mine", readTaskFile(doc.Dir()).task.Phases[0].Say)
	assert.Equal(t, noteTask+"  - [half", read(t, doc.Dir(), ReplacedFile))
}

func TestBrokenFileIsLeftAlone(t *testing.T) {
	bad := strings.Replace(strings.Replace(noteTask, "L1", "L9", 1), "checks:", "chekcs:", 1)
	doc := openDocument(t, bad)
	assert.True(t, doc.Broken())
	require.Len(t, doc.Problems(), 2)
	assert.ErrorIs(t, doc.Edit("Edit", say("x")), errBroken)
	require.NoError(t, doc.Flush())
	assert.Equal(t, bad, read(t, doc.Dir(), model.TaskFile))

	write(t, filepath.Join(doc.Dir(), model.TaskFile), noteTask)
	eventually(t, "the mended file", func() bool { return !doc.Broken() })
	_, ok := doc.Undo()
	assert.False(t, ok)
}

func TestEditThatWouldBreakTheFileIsRefused(t *testing.T) {
	doc := openDocument(t, noteTask)
	require.Error(t, doc.Edit("Id", func(task *model.Task) { task.ID = "../up" }))
	assert.Equal(t, "note", doc.Task().ID)
}

func TestFailedSaveIsReportedAndMadeLater(t *testing.T) {
	doc := openDocument(t, noteTask)
	obstacle := filepath.Join(doc.Dir(), model.RunsDir)
	write(t, obstacle, "a file where the folder should be")
	require.NoError(t, doc.EditAll("Add", func(_ *model.Task, runs map[string]*model.Run) {
		runs["other"] = &model.Run{Format: model.RunFormat, Screen: model.DefaultScreen}
	}))
	require.Error(t, doc.Flush())

	require.NoError(t, os.Remove(obstacle))
	require.NoError(t, doc.Flush())
	assert.True(t, doc.store.Has("other"))
}

func TestContentIsPrunedOnlyByTheLastWindow(t *testing.T) {
	first := openDocument(t, noteTask)
	second, err := OpenDocument(first.Dir())
	require.NoError(t, err)
	unnamed, err := second.store.Store().PutBytes([]byte("a recording has stored this, and not yet named it"))
	require.NoError(t, err)
	first.wrote, second.wrote = true, true

	require.NoError(t, first.Close())
	assert.True(t, second.store.Store().Has(unnamed))
	require.NoError(t, second.Close())
	assert.False(t, model.OpenRuns(filepath.Join(first.Dir(), model.RunsDir)).Store().Has(unnamed))
}
