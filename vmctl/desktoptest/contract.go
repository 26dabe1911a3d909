package desktoptest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Capability is something that a kind of desktop may lack.
type Capability string

// The capabilities that parts of the contract need.
const (
	Reset         Capability = "reset"         // each Start gives a fresh desktop
	Accessibility Capability = "accessibility" // controls are named
	Resize        Capability = "resize"        // xrandr changes the screen's size
	OwnHelper     Capability = "own helper"    // commands are children of a helper that the user can kill
)

// patience bounds every wait. It costs nothing when all is well, and suits an emulated processor.
const patience = 5 * time.Minute

var contractScreen = model.Size{Width: 1280, Height: 800}

// clause is one promise. It has a desktop to itself, in which bash, zenity, xterm, xclip and xrandr are installed.
type clause struct {
	name   string
	screen bool
	needs  Capability
	test   func(*testing.T, probe)
}

// Contract is the suite that every kind of desktop passes, less the clauses that need what it lacks.
func Contract(t *testing.T, provider vmctl.Provider, lacks ...Capability) {
	for _, c := range slices.Concat(fileClauses(), commandClauses(), inputClauses(), windowClauses(), lifeClauses()) {
		t.Run(c.name, func(t *testing.T) {
			if slices.Contains(lacks, c.needs) {
				t.Skipf("%s desktops lack: %s", provider.Kind(), c.needs)
			}
			c.test(t, newProbe(t, provider, vmctl.Spec{Screen: contractScreen, FilesOnly: !c.screen}))
		})
	}
}

// probe is a desktop under test. Its methods fail the test on any error.
type probe struct {
	vmctl.Desktop
	t        *testing.T
	ctx      context.Context
	guest    vmctl.Guest
	provider vmctl.Provider
	spec     vmctl.Spec
}

func newProbe(t *testing.T, provider vmctl.Provider, spec vmctl.Spec) probe {
	d := StartOn(t, provider, spec)
	return probe{Desktop: d, t: t, ctx: vmctl.WithPatienceOf(t.Context(), provider), guest: d.Guest(), provider: provider, spec: spec}
}

func (p probe) sh(line string, args ...string) string {
	p.t.Helper()
	return Shell(p.t, p.guest, line, args...)
}

func (p probe) do(action model.Action) {
	p.t.Helper()
	require.NoError(p.t, vmctl.Perform(p.ctx, p, action))
}

func (p probe) click(rect model.Rect) {
	p.t.Helper()
	p.do(model.Action{Type: model.Click, X: rect.X + rect.Width/2, Y: rect.Y + rect.Height/2})
}

// Shell runs a command that must succeed, and gives its output.
func Shell(t testing.TB, g vmctl.Guest, line string, args ...string) string {
	t.Helper()
	reading, err := g.Run(t.Context(), vmctl.Command{Line: line, Args: args, Timeout: patience})
	require.NoError(t, err)
	require.Zero(t, reading.Code, "%s: %s", line, reading.Stderr)
	return string(reading.Stdout)
}

// Eventually waits for a condition, which what describes.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	wait := vmctl.Wait{For: what, Deadline: patience}
	require.NoError(t, wait.Until(t.Context(), func(context.Context) (bool, error) { return holds(), nil }))
}

// Open launches a command, and returns when a window with title in its own has the keyboard.
func Open(t testing.TB, g vmctl.Guest, title, line string) (model.Window, <-chan model.Reading) {
	t.Helper()
	ended, err := g.Launch(t.Context(), vmctl.Command{Line: line})
	require.NoError(t, err)
	var window model.Window
	listed := func() bool {
		windows, err := g.Windows(t.Context())
		require.NoError(t, err)
		at := slices.IndexFunc(windows, func(w model.Window) bool { return strings.Contains(w.Title, title) })
		if at >= 0 {
			window = windows[at]
		}
		return at >= 0
	}
	Eventually(t, "a window called "+title, listed)
	require.NoError(t, errors.Join(g.Focus(t.Context(), window.ID), g.Ping(t.Context(), window.ID)))
	listed() // a window is listed before its manager has placed it
	return window, ended
}

func receive[T any](t *testing.T, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		require.FailNow(t, "gave up waiting for "+what)
	}
	return value
}
