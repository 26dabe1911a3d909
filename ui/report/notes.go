package report

import (
	"fmt"

	"fyne.io/fyne/v2"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Notes lists remarks in small print under a heading.
func Notes(heading string, notes []string) fyne.CanvasObject {
	rows := kit.Column(3, kit.Caption(heading).In(theme.Text).Bold())
	for _, note := range notes[:min(len(notes), maxProblems)] {
		rows.Add(kit.TopLine(6, kit.Pad(0, 1, kit.Caption("•")), kit.Grow(kit.Caption(note).Lines(4))))
	}
	if more := len(notes) - maxProblems; more > 0 {
		rows.Add(kit.Caption(fmt.Sprintf("and %d more", more)))
	}
	return rows
}
