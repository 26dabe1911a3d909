package actions

import (
	"cmp"
	"fmt"
	"strings"

	"deskstudio/model"
)

const mostControls = 500

// Describe lists controls for a model to read, each with its centre in the agent's own space.
func (h *Hands) Describe(controls []model.Control) string {
	space := cmp.Or(h.Space, h.Screen)
	var list strings.Builder
	list.WriteString("The controls of the active window, as role, name and centre:\n")
	for _, c := range controls[:min(len(controls), mostControls)] {
		x, y := c.Rect.X+c.Rect.Width/2, c.Rect.Y+c.Rect.Height/2
		fmt.Fprintf(&list, "%s %.100q %d, %d\n", c.Role, c.Name, x*space.X/h.Screen.X, y*space.Y/h.Screen.Y)
	}
	if len(controls) > mostControls {
		fmt.Fprintf(&list, "and %d more\n", len(controls)-mostControls)
	}
	return list.String()
}
