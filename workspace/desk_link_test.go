package workspace

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl/attach"
	"deskstudio/vmctl/osworld/osworldtest"
)

func TestARecordingOnAnAttachedDesktopOutlastsADrop(t *testing.T) {
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("set STUDIO_LONG=1")
	}
	m, ctx := osworldtest.Start(t, true), t.Context()
	provider, err := attach.New(attach.Options{VNC: m.VNC.Address(), Password: osworldtest.Password, Server: m.Server.Address(),
		Helper: m.Helper, Ledger: t.TempDir()})
	require.NoError(t, err)
	const ownSettings = "~/.config/libreoffice/4/user/registrymodifications.xcu"
	require.NoError(t, m.Inside().Put(ctx, ownSettings, 0o644, strings.NewReader("mine")))
	doc := openDocument(t, terminalTask+"  - name: Both are listed\n    expr: run(\"ls one two\").code == 0\nscreen: 1280x800\n")
	desk := NewDesk(doc, provider)
	t.Cleanup(func() { assert.NoError(t, desk.Stop()) })
	made := func(name string) func() bool {
		return func() bool { return m.Inside().Get(ctx, name, io.Discard) == nil }
	}

	require.NoError(t, desk.Record(ctx, model.ReferenceRun, model.VerdictPass))
	typeLine(desk, "touch one")
	eventually(t, "the first file", made("one"))
	require.NoError(t, desk.drainInput(ctx))
	require.NoError(t, desk.Screen().Flush(ctx))
	m.VNC.Unplug()
	m.Server.Unplug()
	eventually(t, "the drop to show", func() bool { return desk.Status().Reconnecting })
	typeLine(desk, "touch two")
	m.VNC.Plug()
	m.Server.Plug()
	eventually(t, "the second file", made("two"))
	require.NoError(t, desk.StopRecording(ctx))

	run, err := doc.Run(model.ReferenceRun)
	require.NoError(t, err)
	var typed string
	for _, step := range run.Steps {
		typed += step.Action.Text
	}
	assert.Regexp(t, `^touch one\s*touch two\s*$`, typed)
	columns, err := Matrix(ctx, doc.Pack(), provider)
	require.NoError(t, err)
	require.Len(t, columns, 2)
	for _, column := range columns {
		assert.True(t, column.AsExpected(), "%+v", column)
	}
	assert.Equal(t, "mine", inGuest(t, desk, "cat "+ownSettings), "nothing could bring it back")
}
