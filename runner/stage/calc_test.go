package stage

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

const calcTask = `
setup:
  - copy: {from: assets/a.xlsx, to: ~/Documents/a.xlsx}
  - open: ~/Documents/a.xlsx
finish:
  - save: ~/Documents/a.xlsx
`

// firstCell is A1 of the workbook in a capture of the desktop as it stands.
func firstCell(t testing.TB, s *Stage) string {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(textOf(t, captured(t, s), "~/Documents/a.xlsx")))
	require.NoError(t, err)
	defer book.Close()
	value, err := book.GetCellValue("Sheet1", "A1")
	require.NoError(t, err)
	return value
}

func startCalc(t testing.TB, rows int) *Stage {
	t.Helper()
	s := start(t, calcTask, map[string]string{"assets/a.xlsx": tasktest.Workbook(t, rows)})
	require.NoError(t, s.Setup(t.Context()))
	return s
}

func awaitDialog(t testing.TB, s *Stage) {
	t.Helper()
	_, err := s.awaitWindow(t.Context(), vmctl.Wait{For: "a dialog", Deadline: launchDeadline},
		func(w model.Window) bool { return w.Dialog }, nil)
	require.NoError(t, err)
}

func TestCalcOpensBareMaximisedAndReadyForInput(t *testing.T) {
	s := startCalc(t, 3)
	const text = `a<=>b;c 你好 é ж`
	perform(t, s, typed("1 "+text+"\n"), pressed("ctrl+s"))
	assert.Equal(t, "1 "+text, firstCell(t, s))

	windows, err := s.guest.Windows(t.Context())
	require.NoError(t, err)
	require.Len(t, windows, 1, "no tip, and no question about the format")
	assert.Equal(t, model.DefaultScreen.Width, windows[0].Rect.Width)
	assert.Equal(t, []string{"~/Documents/a.xlsx"}, filesIn(captured(t, s)))
	assert.Contains(t, s.Versions(t.Context())["calc"], "LibreOffice")
}

func TestCaptureWaitsForASaveThatWasOnlyJustAskedFor(t *testing.T) {
	s := startCalc(t, 10_000)
	for i := range 3 * tasktest.Repeats(20) {
		require.NoError(t, s.press(t.Context(), "ctrl+home"))
		perform(t, s, typed(fmt.Sprintln(i)), pressed("ctrl+s"))
		require.Equal(t, fmt.Sprint(i), firstCell(t, s))
	}
}

func TestTextDoesNotOvertakeAShortcut(t *testing.T) {
	s := startCalc(t, 3)
	for i := range 3 * tasktest.Repeats(10) {
		perform(t, s, pressed("ctrl+home"))
		require.NoError(t, s.CatchUp(t.Context()))
		perform(t, s, typed(fmt.Sprintln(i)), pressed("ctrl+s"))
		require.Equal(t, fmt.Sprint(i), firstCell(t, s))
	}
}

func TestSaveWorksHoweverTheDocumentWasLeft(t *testing.T) {
	s := startCalc(t, 3)
	require.NoError(t, s.Finish(t.Context()), "untouched")
	for i, test := range []struct {
		name  string
		leave func()
	}{
		{"in the middle of an edit", func() {}},
		{"under a menu", func() { perform(t, s, typed("\n"), pressed("alt+o")) }},
		{"under a submenu", func() { perform(t, s, typed("\n"), pressed("alt+o"), pressed("right")) }},
		{"under a context menu", func() {
			perform(t, s, typed("\n"), model.Action{Type: model.Click, Button: "right", X: 600, Y: 500})
		}},
		{"under a dialog", func() {
			perform(t, s, typed("\n"), pressed("ctrl+1"))
			awaitDialog(t, s)
		}},
		{"behind another window", func() {
			require.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupLaunch, App: "calc"}))
		}},
	} {
		require.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupKeys, Keys: "ctrl+home"}))
		perform(t, s, typed(fmt.Sprint(100+i)))
		test.leave()
		require.NotEqual(t, fmt.Sprint(100+i), firstCell(t, s), "%s: nothing is saved until the task says so", test.name)
		require.NoError(t, s.Finish(t.Context()), test.name)
		require.Equal(t, fmt.Sprint(100+i), firstCell(t, s), test.name)
	}
}

func TestDocumentsOpenedByHandAreFound(t *testing.T) {
	s := start(t, `
setup:
  - copy: {from: assets/a.xlsx, to: "~/it's 表 #1.xlsx"}
  - write: {to: ~/b.csv, text: "x,é\n1,2\n"}
  - launch: {command: soffice it*.xlsx, window: LibreOffice Calc}
  - open: ~/b.csv
  - launch: calc
  - open: "~/it's 表 #1.xlsx"
`, map[string]string{"assets/a.xlsx": tasktest.Workbook(t, 3)})
	require.NoError(t, s.Setup(t.Context()))
	assert.Len(t, titles(t, s), 3, "the profile is in force, though the task names no app")

	open, err := s.OpenDocuments(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []model.SetupStep{
		{Kind: model.SetupOpen, Path: "~/b.csv"},
		{Kind: model.SetupLaunch, App: "calc"},
		{Kind: model.SetupOpen, Path: "~/it's 表 #1.xlsx"},
	}, open)

	require.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupSave, Path: "~/b.csv"}))
	assert.Equal(t, "x,é\n1,2\n", textOf(t, captured(t, s), "~/b.csv"))
}

// BenchmarkResetToCalc is a stop, a start and the setup, up to a Calc that takes input.
func BenchmarkResetToCalc(b *testing.B) {
	provider := desktoptest.Sandbox(b)
	s := startCalc(b, 20)
	for b.Loop() {
		require.NoError(b, s.Stop())
		var err error
		s, err = Start(b.Context(), provider, s.pack, nil)
		require.NoError(b, err)
		require.NoError(b, s.Setup(b.Context()))
	}
	require.NoError(b, s.Stop())
}

// BenchmarkCaptureCalc is a state of a desktop where Calc is open and nothing has changed.
func BenchmarkCaptureCalc(b *testing.B) {
	s, store := startCalc(b, 20), model.OpenStore(b.TempDir())
	for b.Loop() {
		_, err := s.Capture(b.Context(), store)
		require.NoError(b, err)
	}
}
