package desktops

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

func TestADesktopIsAddedChosenEditedAndDeleted(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	w, used := kittest.New(t), []string{}
	open := func(current string) {
		Choose(w, Choice{Current: current, Use: func(name string, provider vmctl.Provider) { used = append(used, name+" "+provider.Kind()) }})
		w.Await("in use")
	}
	open(workspace.DefaultDesktop)
	w.Tap("Add a desktop")
	w.Type("lab")
	w.Tap("Test")
	w.Await("The VNC address must be")
	for i, text := range []string{"lab-host:1", " hunter2", "lab-host"} {
		kittest.All[*kit.Entry](w)[i+1].SetText(text)
	}
	assert.True(t, kittest.All[*kit.Entry](w)[2].Password)
	w.Tap("Save")
	w.Await("fresh for one episode")
	assert.NotContains(t, w.Text(), "lab-host")
	saved, err := workspace.FindDesktop("lab")
	require.NoError(t, err)
	assert.Equal(t, workspace.DesktopSettings{Name: "lab", Kind: "attached", VNC: "lab-host:1", Password: " hunter2", Server: "lab-host"}, saved)
	w.Tap("Use this desktop")

	open("lab")
	w.Tap("Edit lab")
	w.Tap("Virtual machine")
	kittest.All[*kit.Entry](w)[1].SetText("~/ubuntu.qcow2")
	w.Tap("UEFI")
	w.Tap("Save")
	w.Await("from ubuntu.qcow2")
	saved, err = workspace.FindDesktop("lab")
	require.NoError(t, err)
	assert.Equal(t, workspace.DesktopSettings{Name: "lab", Kind: "qemu", Image: "~/ubuntu.qcow2", UEFI: true}, saved)

	w.Tap("Delete lab")
	w.Tap("Delete")
	w.Until("the default to be in use again", func() bool { return len(used) == 3 })
	assert.Equal(t, []string{"lab attached", "lab qemu", "sandbox sandbox"}, used)
}

func TestSlowWorkNamesItsStageAndEndsWithItsDialog(t *testing.T) {
	w := kittest.New(t)
	j, ended := newJob(w), make(chan struct{})
	j.in(kit.NewDialog(w, "Work", j.notice, "", nil))
	j.dialog.Open(nil)
	j.start(func(ctx context.Context, progress func(string)) (string, error) {
		defer close(ended)
		progress("fetching packages")
		<-ctx.Done()
		return "", ctx.Err()
	})
	w.Await("Fetching packages…")
	w.Tap("Close")
	<-ended
}
