package setup

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/author/panetest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
)

// stuck is a provider that names a stage, and then waits to be told how it ends.
type stuck chan error

func (stuck) Kind() string { return "stuck" }

func (s stuck) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	spec.Progress("warming up")
	select {
	case err := <-s:
		return nil, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestStartNamesItsProgressAndCanBeCancelledOrFail(t *testing.T) {
	provider := make(stuck)
	s := panetest.Open(t, New, provider, blankTask)
	s.Tap("Start desktop")
	s.Await("warming up…")
	s.Tap("Cancel")
	s.Await("Set the scene")

	s.Tap("Start desktop")
	provider <- errors.New("bubblewrap is not installed")
	s.Await("The desktop is not running")
	assert.Equal(t, 1, strings.Count(s.Text(), "bubblewrap is not installed"))
	s.Tap("Try again")
	s.Await("warming up…")
}

func TestFilesAreDroppedAndTheDesktopIsCaptured(t *testing.T) {
	s := panetest.Open(t, New, desktoptest.Sandbox(t), blankTask+"finish:\n  - write: {to: ~/Documents/made.bin, text: by hand}\n  - run: exit 3\n")
	dropped := filepath.Join(t.TempDir(), "data.bin")
	require.NoError(t, os.WriteFile(dropped, []byte("data"), 0o644))
	s.Drop([]string{dropped})
	s.Await("Added data.bin")
	s.Tap("Dismiss")
	s.AwaitDesk(workspace.DeskReady)
	assert.Equal(t, []string{"~/Documents/data.bin"}, setupPaths(s))

	s.Tap("Capture initial state")
	s.Await("Nothing new to capture")

	s.Tap("Write made.bin")
	s.Tap("Try")
	s.Await("worked.")
	s.Tap("Capture initial state")
	s.Await("keeps made.bin")
	assert.Equal(t, []string{"~/Documents/data.bin", "~/Documents/made.bin"}, setupPaths(s))
	s.Tap("Undo")
	assert.Equal(t, []string{"~/Documents/data.bin"}, setupPaths(s))

	s.Tap(kindOf(model.SetupRun).name)
	s.Tap("Try")
	s.Until("the step's error", func() bool { return len(s.Buttons("Copy the message")) > 0 })

	narrow := s.Live.Size().Width
	s.Tap("Give the desktop the whole window")
	assert.Greater(t, s.Live.Size().Width, narrow+200)
	assert.NotContains(t, s.Text(), "Setup steps")
	s.Tap("Show the panels again")
	assert.Equal(t, narrow, s.Live.Size().Width)

	s.Tap("Stop")
	s.Await("Set the scene")
}
