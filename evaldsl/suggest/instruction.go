package suggest

import (
	"strings"

	"deskstudio/model"
)

// NoInstruction stands in a draft that was given none.
const NoInstruction = "Write the instruction here."

// Instruction is all that the user says in a task.
func Instruction(task *model.Task) string {
	said := make([]string, len(task.Phases))
	for i := range task.Phases {
		said[i] = task.Say(i)
	}
	return strings.Join(said, "\n")
}

// Phase is the phase, from 0, whose message speaks most of the change, and the last one where none does.
func (c *Change) Phase(task *model.Task) int {
	best, most := len(task.Phases)-1, 0
	for i := range task.Phases {
		w, mentions := readWords(task.Say(i)), 0
		for _, e := range c.Edits {
			field := lastField(e.Path)
			mentions += either(w.names(field) && field != "cells" && field != "value", 1, 0) + either(IsWording(e) && w.gives(e.After, 0), 1, 0)
		}
		if mentions > most {
			best, most = i, mentions
		}
	}
	return best
}

// IsWording reports whether an edit writes text that a person reads.
func IsWording(e Edit) bool {
	text, _ := e.After.(string)
	return text != "" && e.Wrong == "" && among("text value title name notes", lastField(e.Path))
}
