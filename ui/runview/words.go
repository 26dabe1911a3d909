package runview

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/theme"
)

// Title is a step as people read it.
func Title(step model.Step) string {
	if step.Secret {
		return "type a password (not kept)"
	}
	return step.Action.String()
}

// Icon stands for the kind of a step.
func Icon(step model.Step) theme.Icon {
	switch step.Action.Type {
	case model.Drag:
		return theme.IconDrag
	case model.Scroll:
		return theme.IconScroll
	case model.Type:
		return theme.IconText
	case model.Key:
		return theme.IconKeyboard
	case model.Wait:
		return theme.IconBusy
	case model.Ask:
		return theme.IconAsk
	case model.Done:
		return theme.IconFlag
	case model.Fail:
		return theme.IconFail
	default:
		return theme.IconPointer
	}
}

func iconColor(step model.Step) fyne.ThemeColorName {
	if step.Action.Speaks() {
		return theme.Accent
	}
	return theme.Muted
}

// PhaseName counts from one, as people do.
func PhaseName(phase int) string { return fmt.Sprintf("Phase %d", phase+1) }

// StepRange names the steps of a phase.
func (s Source) StepRange(phase int) string {
	switch first, end := s.Range(phase); end - first {
	case 0:
		return "no steps"
	case 1:
		return fmt.Sprintf("step %d", end)
	default:
		return fmt.Sprintf("steps %d–%d", first+1, end)
	}
}

// summary is the most telling thing about a step after its action.
func summary(step model.Step) string {
	switch {
	case step.Note != "":
		return step.Note
	case len(step.Saved) > 0:
		// A document says more than the hidden files that its app writes beside it.
		shown := max(slices.IndexFunc(step.Saved, func(saved string) bool { return !strings.Contains(saved, "/.") }), 0)
		return "saved " + path.Base(step.Saved[shown])
	case step.Action.Speaks():
		return "to the user"
	case step.Control.Name != "":
		return controlName(step.Control)
	default:
		return cmp.Or(step.Window.Title, "desktop")
	}
}

func controlName(control model.Control) string {
	if control.Name == "" {
		return control.Role
	}
	return strings.TrimSpace(control.Role + " “" + control.Name + "”")
}

func clock(at time.Duration) string {
	seconds := int(at.Seconds())
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
