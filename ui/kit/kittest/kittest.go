// Package kittest runs views on Fyne's test driver, in the studio's theme and with a real kit.Host.
// The test's goroutine is the UI thread: what is sent through fyne.Do runs inside Until.
package kittest

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Window is a test's window, and the kit.Shell for its views.
type Window struct {
	*kit.Host
	t     testing.TB
	queue *queue
}

// New starts a fresh app with one window of 1280x800.
func New(t testing.TB) *Window {
	base := test.NewApp()
	base.Settings().SetTheme(theme.New(theme.Light))
	window := base.NewWindow("test")
	q := &queue{Driver: base.Driver()}
	fyne.SetCurrentApp(app{base, q})
	w := &Window{Host: kit.NewHost(window), t: t, queue: q}
	window.Resize(fyne.NewSize(1280, 800))
	t.Cleanup(w.Close)
	return w
}

type app struct {
	fyne.App
	queue *queue
}

func (a app) Driver() fyne.Driver { return a.queue }

type queue struct {
	fyne.Driver
	mu    sync.Mutex
	calls []func()
}

func (q *queue) DoFromGoroutine(do func(), wait bool) {
	done := make(chan struct{})
	q.mu.Lock()
	q.calls = append(q.calls, func() { do(); close(done) })
	q.mu.Unlock()
	if wait {
		<-done
	}
}

// Pump runs what has been sent to the UI thread so far.
func (w *Window) Pump() {
	w.queue.mu.Lock()
	calls := w.queue.calls
	w.queue.calls = nil
	w.queue.mu.Unlock()
	for _, call := range calls {
		call()
	}
}

// Until runs the UI thread until holds does.
func (w *Window) Until(what string, holds func() bool) {
	w.t.Helper()
	deadline := time.Now().Add(90 * time.Second)
	for w.Pump(); !holds(); w.Pump() {
		if time.Now().After(deadline) {
			require.FailNow(w.t, "gave up waiting for "+what, "the window shows:\n%s", w.Text())
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Await runs the UI thread until the window shows text.
func (w *Window) Await(text string) {
	w.t.Helper()
	w.Until(text, func() bool { return strings.Contains(w.Text(), text) })
}

// Shot writes the window as NAME.png into the folder that STUDIO_SHOTS names, if it names one.
func (w *Window) Shot(name string) {
	dir := os.Getenv("STUDIO_SHOTS")
	if dir == "" {
		return
	}
	w.Refresh()
	file, err := os.Create(filepath.Join(dir, name+".png"))
	require.NoError(w.t, err)
	defer file.Close()
	require.NoError(w.t, png.Encode(file, w.Window().Canvas().Capture()))
}
