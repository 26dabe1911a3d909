package workspace

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/qemutest"
)

// The setup differs each time, so that no earlier test has left its snapshot.
const vmTask = `format: 1
id: vm-%s
screen: 1280x800
date: "2031-03-04"
setup:
  - run: echo %[1]s $(cat /proc/sys/kernel/random/uuid) > once
  - launch: {command: xterm -T shell, window: shell}
phases:
  - say: Write down that it is {{date}}.
checks:
  - name: The day is the task's
    expr: file("~/day").text == "2031-03-04\n"
`

func TestAuthoringInAVM(t *testing.T) {
	ctx, doc := t.Context(), openDocument(t, fmt.Sprintf(vmTask, strings.ToLower(rand.Text())))
	desk := NewDesk(doc, qemu.New(qemutest.Minimal(t)))
	t.Cleanup(func() { assert.NoError(t, desk.Stop()) })
	require.NoError(t, desk.Start(ctx))
	once := inGuest(t, desk, "cat once")
	enter := func(line, file string) string {
		typeLine(desk, line+" > "+file)
		return inGuest(t, desk, "until [ -s "+file+" ]; do sleep 0.2; done; cat "+file)
	}

	require.NoError(t, desk.Record(ctx, model.ReferenceRun, model.VerdictPass))
	assert.Equal(t, once, inGuest(t, desk, "cat once"), "the setup is not done again")
	chance := enter("mcookie", "chance")
	require.NoError(t, desk.TakeSnapshot(ctx, "lucky"))
	t.Cleanup(func() { assert.NoError(t, desk.DeleteSnapshot("lucky")) })
	assert.ErrorContains(t, desk.TakeSnapshot(ctx, "lucky"), "already")
	enter("pwd", "wrong")
	require.NoError(t, desk.StopRecording(ctx))

	var replayed sync.Once
	defer desk.Subscribe(func() {
		if stage := desk.Status().Stage; strings.HasPrefix(stage, "replaying") {
			replayed.Do(func() { t.Error("the snapshot was not used:", stage) })
		}
	})()
	require.NoError(t, desk.RecordFrom(ctx, model.ReferenceRun, 2))
	assert.Equal(t, chance, inGuest(t, desk, "cat chance wrong 2>/dev/null; true"), "a replay would have drawn another number")
	enter("date -I", "day")
	require.NoError(t, desk.StopRecording(ctx))
	require.NoError(t, doc.Flush())
	columns, err := Matrix(ctx, doc.Pack(), nil)
	require.NoError(t, err)
	assert.Equal(t, model.VerdictPass, columns[1].Judgement.Verdict)
	assert.Contains(t, doc.Task().Say(0), "2031-03-04")

	require.Len(t, desk.Snapshots(), 1)
	require.NoError(t, desk.RestoreSnapshot(ctx, desk.Snapshots()[0].Name))
	assert.Equal(t, chance, inGuest(t, desk, "cat chance day 2>/dev/null; true"))
	captured, err := desk.CaptureInitial(ctx)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(captured.Assets, " "), "chance", "what the snapshot holds is the author's work")
}
