package windowtest

import (
	"bufio"
	"context"
	"image"
	"log"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/container"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/liveview"
	"deskstudio/vmctl"
)

const title = "Live view"

var window fyne.Window

// TestMain gives the main thread to the window, on a display of its own.
func TestMain(m *testing.M) {
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		log.Fatalf("these tests need Xvfb: %v", err)
	}
	display, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		log.Fatalf("Xvfb did not start: %v", err)
	}
	_ = os.Setenv("DISPLAY", ":"+strings.TrimSpace(display))
	_ = os.Setenv("FYNE_SCALE", "1")
	_ = os.Setenv("FYNE_DISABLE_DPI_DETECTION", "1")

	studio, status := app.New(), make(chan int, 1)
	window = studio.NewWindow(title)
	window.SetPadded(false)
	window.Resize(fyne.NewSize(1280, 800))
	studio.Lifecycle().SetOnStarted(func() {
		go func() {
			status <- m.Run()
			fyne.Do(studio.Quit)
		}()
	})
	window.ShowAndRun()
	_ = server.Process.Signal(syscall.SIGTERM)
	_ = server.Wait()
	os.Exit(<-status)
}

// countedScreen counts frames. The view takes one for each that the window paints.
type countedScreen struct {
	vmctl.Screen
	frames atomic.Int64
}

func (s *countedScreen) Frame(dst *image.RGBA) (*image.RGBA, uint64) {
	s.frames.Add(1)
	return s.Screen.Frame(dst)
}

// show puts a view of the desktop at the window's top left, and gives the window the keyboard.
func show(t testing.TB, d vmctl.Desktop, size fyne.Size) *countedScreen {
	screen, events := &countedScreen{Screen: d.Screen()}, make(chan vmctl.Event, 1<<12)
	var view *liveview.View
	fyne.DoAndWait(func() {
		view = liveview.New()
		view.OnInput = func(e vmctl.Event) { events <- e }
		view.SetScreen(screen)
		view.Resize(size)
		window.SetContent(container.NewWithoutLayout(view))
	})
	var sender sync.WaitGroup
	sender.Go(func() {
		for e := range events {
			assert.NoError(t, vmctl.Send(context.WithoutCancel(t.Context()), d, e))
		}
	})
	t.Cleanup(func() {
		fyne.DoAndWait(func() { view.SetScreen(nil) })
		close(events)
		sender.Wait()
	})
	host(t, "xdotool", "search", "--sync", "--name", title, "windowmove", "0", "0", "windowfocus", "--sync")
	eventually(t, "the first frame", func() bool { return screen.frames.Load() > 0 })
	return screen
}

// host runs a program on the window's display.
func host(t testing.TB, program string, args ...string) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	wait := vmctl.Wait{For: what, Deadline: 30 * time.Second}
	require.NoError(t, wait.Until(t.Context(), func(context.Context) (bool, error) { return holds(), nil }))
}
