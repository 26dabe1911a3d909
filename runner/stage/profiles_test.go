package stage

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestEachAppOpensWithNoDialogAndLeavesNoFiles(t *testing.T) {
	if os.Getenv("STUDIO_LONG") != "1" {
		t.Skip("needs the heavy apps")
	}
	for _, app := range []string{"calc", "writer", "impress", "gimp", "inkscape", "kdenlive", "audacity", "blender"} {
		t.Run(app, func(t *testing.T) {
			s := start(t, "apps: ["+app+"]\nsetup: [{launch: "+app+"}]\n", nil)
			require.NoError(t, s.Setup(t.Context()))
			assert.Len(t, titles(t, s), 1)
			open, err := s.OpenDocuments(t.Context())
			require.NoError(t, err)
			assert.Equal(t, []model.SetupStep{{Kind: model.SetupLaunch, App: app}}, open)
			assert.NotEmpty(t, s.Versions(t.Context())[app])
			assert.Empty(t, filesIn(captured(t, s)))
		})
	}
}

func TestDocumentOpenedFromAMenuIsKnownByItsTitle(t *testing.T) {
	const profile = `format: 1
id: pad
name: Pad
opens: [.note]
launch: xterm -class Pad -T "a.note - Pad"
open: xterm -class Pad -T "$1"
documents: arguments
ready: {class: pad, title: '^\*?{name} '}
save: {keys: ctrl+s, unsaved: '^\*'}
`
	s := start(t, "setup: [{write: {to: ~/Documents/a.note, text: x}}, {launch: pad}]\n", map[string]string{"apps/pad.yaml": profile})
	require.NoError(t, s.Setup(t.Context()))
	open, err := s.OpenDocuments(t.Context())
	require.NoError(t, err)
	require.Len(t, open, 1)
	assert.Equal(t, "~/Documents/a.note", open[0].Path)
	assert.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupSave, Path: open[0].Path}), "there is nothing to save")
}
