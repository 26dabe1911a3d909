//go:build linux

package e2e

import (
	"context"
	"errors"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

// patience is how long a wait may take on a machine that is busy with much else.
const patience = 2 * time.Minute

// Window is the program's window, seen and used from outside.
type Window struct {
	t       testing.TB
	display *display
	ended   <-chan struct{}
	id      string
}

// attach does what a window manager would.
func (w *Window) attach() {
	w.t.Helper()
	w.Until("the window", func() bool {
		w.id, _ = w.display.xdotool("search", "--onlyvisible", "--limit", "1", "--name", "Desk Studio") // fails until there is one
		return w.id != ""
	})
	w.do("windowmove", w.id, "0", "0", "windowsize", w.id, strconv.Itoa(ScreenSize.X), strconv.Itoa(ScreenSize.Y), "windowfocus", "--sync", w.id)
}

// Until waits for a condition. If that never comes, the test fails and says where a picture of the screen is.
func (w *Window) Until(what string, holds func() bool) {
	w.t.Helper()
	err := vmctl.Wait{For: what, Deadline: patience}.Until(w.t.Context(), func(context.Context) (bool, error) {
		select {
		case <-w.ended:
			return false, errors.New("the program ended while waiting for " + what)
		default:
			return holds(), nil
		}
	})
	if err != nil {
		kept, _ := os.CreateTemp("", "studio-window-*.png")
		_ = kept.Close()
		w.save(kept.Name())
		require.FailNow(w.t, err.Error(), "the screen is in %s", kept.Name())
	}
}

// Quit closes the window as a person would, and waits for the program to end.
func (w *Window) Quit() {
	w.t.Helper()
	w.Keys("ctrl+q")
	select {
	case <-w.ended:
	case <-time.After(patience):
		require.FailNow(w.t, "the program did not quit")
	}
}

// Title is the window's title.
func (w *Window) Title() string { return w.do("getwindowname", w.id) }

// Screen is what the window shows now.
func (w *Window) Screen() *image.RGBA {
	screen, err := w.display.capture()
	require.NoError(w.t, err)
	return screen
}

// Shows reports whether something is on the screen now.
func (w *Window) Shows(look Look) bool {
	_, found := look.find(w.Screen())
	return found
}

// See waits until something is on the screen and has stopped moving, and gives its place.
func (w *Window) See(look Look) image.Rectangle {
	w.t.Helper()
	var last image.Rectangle
	w.Until(look.name, func() bool {
		before := last
		last, _ = look.find(w.Screen())
		return !last.Empty() && last == before
	})
	return last
}

// Gone waits until something is not on the screen.
func (w *Window) Gone(look Look) {
	w.t.Helper()
	w.Until(look.name+" to go", func() bool { return !w.Shows(look) })
}

// Shot writes the screen as NAME.png into the folder that STUDIO_SHOTS names, if it names one.
func (w *Window) Shot(name string) {
	if dir := os.Getenv("STUDIO_SHOTS"); dir != "" {
		w.save(filepath.Join(dir, name+".png"))
	}
}

func (w *Window) save(path string) {
	data, err := vmctl.EncodePNG(w.Screen())
	require.NoError(w.t, err)
	require.NoError(w.t, os.WriteFile(path, data, 0o644))
}

func (w *Window) do(args ...string) string {
	w.t.Helper()
	out, err := w.display.xdotool(args...)
	require.NoError(w.t, err)
	return out
}
