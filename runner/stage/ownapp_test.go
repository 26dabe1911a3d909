package stage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

// A terminal stands in for both an editor and a browser.
const viewerProfile = `
format: 1
id: viewer
name: Viewer
programs: [xterm]
opens: [.note]
launch: xterm -class Viewer -T Empty
open: xterm -class Viewer -T "${1##*/}" -e tail -f "$1"
tabs: printf '%s\n' "$@" > tabs.txt; xterm -class Viewer -T Tabs
version: cat ~/.viewer/version
documents: arguments
ready: {class: viewer, title: '^{name}$'}
home:
  files: {~/.viewer/version: "1.2\n"}
  noise: [~/.viewer]
`

func TestTasksOwnProfileDrivesItsApp(t *testing.T) {
	s := start(t, `
setup:
  - write: {to: "~/a \"b\" $(c).note", text: x}
  - open: "~/a \"b\" $(c).note"
  - tabs: ["http://a.test/?x=1&y=$HOME", "about:blank"]
  - launch: viewer
  - launch: {command: xterm -T Shell, window: shell}
  - close: Empty
  - close: Tabs
  - focus: .note
`, map[string]string{"apps/viewer.yaml": viewerProfile})
	require.NoError(t, s.Setup(t.Context()))

	assert.Equal(t, []string{"Shell", `a "b" $(c).note`}, titles(t, s))
	assert.Equal(t, "http://a.test/?x=1&y=$HOME\nabout:blank\n", textOf(t, captured(t, s), "~/tabs.txt"))
	assert.Equal(t, map[string]string{"viewer": "1.2"}, s.Versions(t.Context()))
	open, err := s.OpenDocuments(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []model.SetupStep{{Kind: model.SetupOpen, Path: `~/a "b" $(c).note`}}, open)

	apps, err := Apps(s.pack)
	require.NoError(t, err)
	require.Len(t, apps, 1)
	assert.Equal(t, "apps/viewer.yaml", apps[0].File())
}
