package review

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview/runtest"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// session is the view on a workspace that holds the shipped Calc task.
type session struct {
	*kittest.Window
	t            *testing.T
	view         *View
	dir, results string
}

func start(t *testing.T) *session {
	w, err := workspace.Open(t.TempDir())
	require.NoError(t, err)
	s := &session{t: t, dir: filepath.Join(w.Dir(), "order-totals"), results: t.TempDir()}
	require.NoError(t, os.CopyFS(s.dir, os.DirFS("../../tasks/calc/order-totals")))
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(s.results, "gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	s.Window = kittest.New(t)
	s.view = New(s.Host, w, func() vmctl.Provider { return nil })
	s.SetContent(kit.Beside(kit.Sized(67, 0, kit.Panel(theme.Chrome, nil)), kit.Grow(kit.Panel(theme.Content, s.view.Content()))))
	s.view.Show()
	t.Cleanup(s.view.Hide)
	return s
}

// look checks that the view fits the window, and takes a shot in each theme.
func (s *session) look(name string) {
	least := s.MinSize()
	assert.True(s.t, least.Width <= 1280 && least.Height <= 800, "%s needs %v", name, least)
	if os.Getenv("STUDIO_SHOTS") == "" {
		return
	}
	painted := time.Now().Add(2 * time.Second) // pictures arrive in the background
	s.Until("the pictures", func() bool { return time.Now().After(painted) })
	s.Shot("review-" + name + "-light")
	fyne.CurrentApp().Settings().SetTheme(theme.New(theme.Dark))
	s.Shot("review-" + name + "-dark")
	fyne.CurrentApp().Settings().SetTheme(theme.New(theme.Light))
	s.Refresh()
}

func (s *session) submit(button, text string) {
	s.Tap(button)
	s.Await("As A Reviewer <reviewer@example.com>")
	s.Type(text)
	s.Keys("ctrl+return")
	s.Until("the dialog closes", func() bool { return s.Window.Window().Canvas().Overlays().Top() == nil })
	s.Keys("escape")
}

func TestATaskIsLookedAtAndSignedOff(t *testing.T) {
	s := start(t)
	s.Await("Not reviewed")
	s.Keys("return")
	s.Await("true from step 11")
	assert.Contains(t, s.Text(), "true throughout")
	assert.Contains(t, s.Text(), "Freeze the header row too")

	s.Tap("Approve")
	s.Await("git has none")
	s.Keys("escape")
	require.NoError(t, os.WriteFile(os.Getenv("GIT_CONFIG_GLOBAL"), []byte("[user]\nname = A Reviewer\nemail = reviewer@example.com\n"), 0o644))
	s.submit("Ask for changes", "Say that the totals must be formulas.")
	s.Await("Changes asked")
	s.submit("Approve", "")
	s.Await("Approved")
	s.Keys("down")
	assert.Equal(t, 10, s.view.desk.step)
	s.look("matrix")

	s.Keys("ctrl+3")
	s.Await("11 cells")
	s.Tap("Next change")
	s.Await("E2  was empty, now =C2*D2")
	s.look("cells")
	s.Tap("Facts")
	s.Await(`sheets["Orders"].frozen_rows`)
	s.look("facts")
	s.Keys("left")
	s.Await("No file has changed by step 10")

	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "assets", "orders.xlsx"), []byte("another"), 0o644))
	s.Await("Approval lapsed")
	s.Keys("ctrl+w")
	s.Await("Signed off")
	s.Await("Approval lapsed")
	s.look("tasks")
}

// episode stores a run of three turns, whose states hold these files in the home, if there are any.
func (s *session) episode(before, after map[string][]byte) runner.Result {
	runs := model.OpenRuns(filepath.Join(s.results, model.RunsDir))
	run := runtest.Sample(s.t, runs, 2, 1)
	run.Name, run.Agent, run.Expect = "order-totals-1", "exec:agent", ""
	run.Messages = []model.Message{{Role: "user", Text: "Add the totals.", Turn: 1}}
	for i, reply := range []string{"I will start with the heading.", "Now the first total.", "The totals are in, so I am done."} {
		run.Steps[i].Turn, run.Steps[i].Reply = i+1, reply
	}
	state := func(files map[string][]byte) model.Hash {
		entries := []model.Entry{{Path: model.Home, Kind: model.KindDir, Mode: 0o755}}
		for name, data := range files {
			hash, err := runs.Store().PutBytes(data)
			require.NoError(s.t, err)
			entries = append(entries, model.Entry{Path: model.Home + "/" + name, Kind: model.KindFile, Mode: 0o644, Size: int64(len(data)), Hash: hash})
		}
		hash, err := model.NewSnapshot(runs.Store(), "sandbox", model.Extent{Roots: []string{model.Home}}, entries).Save()
		require.NoError(s.t, err)
		return hash
	}
	if before != nil {
		run.Start, run.End = state(before), state(after)
	}
	require.NoError(s.t, runs.Save(run))
	return runner.Result{Task: "calc-order-totals", Run: run.Name, Verdict: model.VerdictFail, Path: s.dir}
}

func square(t *testing.T, left int) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, 200, 100))
	for i := range 200 * 100 {
		x, y, fill := i%200, i/200, color.NRGBA{R: 240, G: 230, B: 200, A: 255}
		if image.Pt(x, y).In(image.Rect(left, 25, left+50, 75)) {
			fill = color.NRGBA{R: 20, G: 90, B: 200, A: 255}
		}
		m.SetNRGBA(x, y, fill)
	}
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, m))
	return data.Bytes()
}

// tone is a WAV file that swells and fades once a second.
func tone(t *testing.T, seconds int) []byte {
	samples := make([]int16, 8000*seconds)
	for i := range samples {
		samples[i] = int16(20000 * math.Sin(float64(i)/3) * math.Sin(math.Pi*float64(i)/8000))
	}
	var data bytes.Buffer
	size := uint32(2 * len(samples))
	for _, part := range []any{
		[]byte("RIFF"), 36 + size, []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{8000, 16000}, []uint16{2, 16}, []byte("data"), size, samples,
	} {
		require.NoError(t, binary.Write(&data, binary.LittleEndian, part))
	}
	return data.Bytes()
}

func TestAFailedEpisodeOpensOnItsFailureAndIsKept(t *testing.T) {
	s := start(t)
	book, err := os.ReadFile(filepath.Join(s.dir, "assets", "orders.xlsx"))
	require.NoError(t, err)
	s.view.OpenEpisode(s.results, s.episode(
		map[string][]byte{"Documents/orders.xlsx": book, "a.png": square(t, 20), "b.wav": tone(t, 3), "c.txt": []byte("Plan\nto do\nsoon\n")},
		map[string][]byte{"Documents/orders.xlsx": book, "a.png": square(t, 120), "b.wav": tone(t, 2), "c.txt": []byte("Plan\ndone\nsoon\nmore\n")}))
	s.Await("never true")
	assert.Contains(t, s.Text(), "The totals are in, so I am done.")
	assert.Contains(t, s.Text(), "all(orders.records")
	s.look("episode")
	s.Keys("left")
	s.Await("Now the first total.")
	s.Keys("right")

	s.Keys("ctrl+3")
	s.Await("25% differs")
	s.look("picture")
	s.Tap("Next file")
	s.Await("2.00 s")
	s.look("sound")
	s.Tap("Next file")
	s.Await("\nto do\n")
	assert.Contains(t, s.Text(), "\nmore")
	s.look("text")

	s.Tap("Wrong")
	s.Await("This run is")
	kept, err := model.OpenRuns(filepath.Join(s.dir, model.RunsDir)).Load("order-totals-1")
	require.NoError(t, err)
	assert.Equal(t, model.VerdictFail, kept.Expect)
	assert.Len(t, s.view.dossier.Runs, 3)
}

func TestAnEpisodeWithNeitherTaskNorStatesIsStillShown(t *testing.T) {
	s := start(t)
	result := s.episode(nil, nil)
	result.Task, result.Path = "another", ""
	s.view.OpenEpisode(s.results, result)
	s.Await("The totals are in")
	assert.Contains(t, s.Text(), "Add the totals.")
	assert.Contains(t, s.Text(), "The run has no states")
	assert.True(t, s.Buttons("Approve")[0].Disabled())
	s.Keys("ctrl+3")
	s.Await("No states")

	result.Run, result.Verdict, result.Reason = "", model.VerdictError, "the setup failed"
	s.view.OpenEpisode(s.results, result)
	s.Await("the setup failed")
}
