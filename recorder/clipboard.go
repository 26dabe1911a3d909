package recorder

import (
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
)

var pasteKeys = []string{"ctrl+v", "ctrl+shift+v", "ctrl+alt+shift+v", "shift+insert"}

// pastedText is the host's text that a step would paste. The host's clipboard is shared with the desktop
// all the time, and may hold anything, so only a step that plainly pastes takes it into the run.
func pastedText(in vmctl.Input, a model.Action, control model.Control) string {
	memory, ok := in.(vmctl.ClipboardMemory)
	byKeys := a.Type == model.Key && slices.Contains(pasteKeys, a.Keys)
	byMenu := a.Type == model.Click && a.Button == "" && strings.HasPrefix(control.Name, "Paste") &&
		(strings.Contains(control.Role, "menu") || strings.Contains(control.Role, "button"))
	if !ok || !byKeys && !byMenu {
		return ""
	}
	return memory.Offered()
}
