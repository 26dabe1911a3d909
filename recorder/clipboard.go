package recorder

import (
	"slices"
	"strings"

	"deskstudio/model"
)

var pasteKeys = []string{"ctrl+v", "ctrl+shift+v", "ctrl+alt+shift+v", "shift+insert"}

// SetClipboard puts the host's text on the desktop's clipboard. It enters the run only with a step that pastes it.
func (r *Recorder) SetClipboard(text string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clipboard = text
	return r.desktop.Screen().SetClipboard(text)
}

func pastes(a model.Action, control model.Control) bool {
	if a.Type == model.Key {
		return slices.Contains(pasteKeys, a.Keys)
	}
	return a.Type == model.Click && strings.HasPrefix(control.Name, "Paste")
}
