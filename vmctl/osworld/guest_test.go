package osworld_test

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/osworld"
	"deskstudio/vmctl/osworld/osworldtest"
)

func connect(t testing.TB, m *osworldtest.Machine, patience time.Duration) *osworld.Guest {
	g, err := osworld.Connect(t.Context(), m.Server.Dial, osworld.Options{Helper: m.Helper, Patience: patience})
	require.NoError(t, err)
	t.Cleanup(func() { _ = g.Close() })
	return g
}

func TestTextStaysData(t *testing.T) {
	m := osworldtest.Start(t, true)
	g := connect(t, m, 0)
	const name = `$HOME %PATH% '"); import os #`
	require.NoError(t, g.Put(t.Context(), "~/"+name, 0o600, strings.NewReader("x")))
	assert.Equal(t, "x~/", desktoptest.Shell(t, g, `cat "$1"; printf %s "$2"`, name, "~/"))

	_, ended := desktoptest.Open(t, g, "Entry", "zenity --entry --title Entry")
	require.NoError(t, g.Type(t.Context(), name+desktoptest.MixedText+"\n"))
	assert.Equal(t, name+desktoptest.MixedText+"\n", string((<-ended).Stdout))
}

func TestACommandRunsOnceThroughADroppedConnection(t *testing.T) {
	m := osworldtest.Start(t, false)
	g := connect(t, m, 0)
	desktoptest.Shell(t, g, "mkfifo gate")
	result := make(chan model.Reading)
	go func() {
		reading, err := g.Run(t.Context(), vmctl.Command{Line: "echo ran >> count; cat gate count"})
		assert.NoError(t, err)
		result <- reading
	}()
	desktoptest.Eventually(t, "the command to start", func() bool { return m.Inside().Get(t.Context(), "count", io.Discard) == nil })
	m.Server.Unplug()
	desktoptest.Eventually(t, "a second try", m.Server.Missed)
	m.Server.Plug()
	desktoptest.Shell(t, m.Inside(), ": > gate")
	assert.Equal(t, "ran\n", string((<-result).Stdout))
}

func TestAServerThatStaysAwayIsLostWithoutItsAddress(t *testing.T) {
	m := osworldtest.Start(t, false)
	g := connect(t, m, 50*time.Millisecond)
	require.NoError(t, m.Server.Close())
	<-g.Done()
	err := g.Remove(t.Context(), "a")
	assert.ErrorIs(t, err, vmctl.ErrLost)
	assert.NotContains(t, err.Error(), "127.0.0.1")
}

func TestAMachineThatWasResetUnderUsIsLost(t *testing.T) {
	m := osworldtest.Start(t, false)
	g := connect(t, m, 0)
	m.Reset(false)
	assert.ErrorIs(t, g.Get(t.Context(), "a", io.Discard), vmctl.ErrLost, "and not an absent file")
}

func TestALargeTreeIsListedAsTheHelperListsIt(t *testing.T) {
	m := osworldtest.Start(t, false)
	desktoptest.Shell(t, m.Inside(), `mkdir -p {kept,skipped}/{1..30}/deep; for d in */*/deep; do (cd $d; touch {1..80}; echo $d > 1); done`)
	extent := model.Extent{Roots: []string{model.Home}, Skip: []string{model.Home + "/skipped"}}
	want, err := m.Inside().List(t.Context(), extent)
	require.NoError(t, err)
	g := connect(t, m, 0)
	for range 2 {
		got, err := g.List(t.Context(), extent)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func BenchmarkCall(b *testing.B) {
	g := connect(b, osworldtest.Start(b, true), 0)
	for b.Loop() {
		_, err := g.Windows(b.Context())
		require.NoError(b, err)
	}
}
