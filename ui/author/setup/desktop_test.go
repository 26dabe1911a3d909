package setup

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/ui/author/panetest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
)

// keeper is a sandbox under another name, which has one snapshot and notes where each start is from.
type keeper struct {
	vmctl.Provider
	from chan string
}

func (keeper) Kind() string                { return "keeper" }
func (keeper) Holds(vmctl.Spec) bool       { return false }
func (keeper) DeleteSnapshot(string) error { return nil }
func (keeper) Snapshots() []vmctl.Snapshot {
	return []vmctl.Snapshot{{Name: "kept/tidy"}, {Name: "other/theirs"}}
}

func (k keeper) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	if spec.From.Name != "" {
		k.from <- spec.From.Name
	}
	spec.From = vmctl.SnapshotID{}
	desktop, err := k.Provider.Start(ctx, spec)
	return unsaved{desktop}, err
}

type unsaved struct{ vmctl.Desktop }

func (unsaved) Snapshot(context.Context, vmctl.SnapshotID) error { return nil }

func TestGoingBackToASnapshotAndChangingTheDesktop(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	provider := keeper{desktoptest.Sandbox(t), make(chan string, 1)}
	s := panetest.Open(t, New, provider, "format: 1\nid: kept\nphases:\n  - say: Look.\n")
	s.Tap("Snapshots")
	s.Await("tidy")
	assert.NotContains(t, s.Text(), "theirs")
	s.Tap("Go back")
	s.Until("a start from the snapshot", func() bool { return len(provider.from) > 0 })
	assert.Equal(t, "kept/tidy", <-provider.from)
	s.AwaitDesk(workspace.DeskReady)

	old := s.Desk
	s.Tap("Choose, add and edit desktops")
	s.Await("private sandbox")
	s.Await("stops the one that is running")
	s.Tap("Use this desktop")
	s.Until("the new desk", func() bool { return s.Desk != old })
	assert.Equal(t, workspace.DeskOff, old.Status().State)
	assert.Equal(t, "sandbox", s.Desk.Status().Kind)
	assert.Empty(t, s.Buttons("Snapshots"))
}
