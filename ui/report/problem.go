package report

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// maxProblems is how many are drawn; the rest are counted.
const maxProblems = 50

// Problems lists problems, each under its line and field. If action is not nil, it gives each a button.
func Problems(problems model.Problems, action func(model.Problem) fyne.CanvasObject) fyne.CanvasObject {
	rows := kit.Column(12)
	for _, p := range problems[:min(len(problems), maxProblems)] {
		body := Fault(p)
		if place := placeOf(p); place != "" {
			body.Objects = append([]fyne.CanvasObject{kit.Code(place).In(theme.Muted).Clip()}, body.Objects...)
		}
		row := kit.TopLine(10, Mark(), kit.Grow(body))
		if action != nil {
			row.Add(action(p))
		}
		rows.Add(row)
	}
	if more := len(problems) - maxProblems; more > 0 {
		rows.Add(kit.Muted(fmt.Sprintf("and %d more", more)))
	}
	return rows
}

// Mark is the icon that stands beside a problem's first line.
func Mark() fyne.CanvasObject { return kit.Pad(0, 2, kit.NewGlyph(theme.IconWarning, theme.Warning)) }

func placeOf(p model.Problem) string {
	switch {
	case p.Line == 0:
		return p.Field
	case p.Field == "":
		return fmt.Sprintf("line %d", p.Line)
	default:
		return fmt.Sprintf("line %d · %s", p.Line, p.Field)
	}
}

// Fault is a problem's message, the part of an expression that it is about, and its fix.
func Fault(p model.Problem) *fyne.Container {
	body := kit.Column(3, kit.Label(Sentence(p.Message)).Lines(8))
	if before, at, after := excerpt(p); at != "" {
		mark := kit.Column(0, kit.Panel(theme.DangerWash, kit.Code(at).In(theme.Danger)), kit.Sized(0, 1, kit.Panel(theme.Danger, nil)))
		body.Add(kit.TopLine(0, kit.Code(before).In(theme.Muted), mark, kit.Grow(kit.Code(after).In(theme.Muted).Clip())))
	}
	switch {
	case strings.Contains(p.Fix, "\n"):
		body.Add(kit.Code(p.Fix).In(theme.Muted).Lines(12))
	case p.Fix != "":
		body.Add(kit.Muted(p.Fix).Lines(6))
	}
	return body
}

// excerpt is the runes at fault, with a little of their line on each side.
func excerpt(p model.Problem) (before, at, after string) {
	const reach = 20
	source := []rune(p.Source)
	if len(source) == 0 {
		return "", "", ""
	}
	from := min(max(p.From, 0), len(source)-1)
	to := min(max(p.To, from+1), from+reach, len(source))
	before = string(source[max(from-reach, 0):from])
	if i := strings.LastIndexByte(before, '\n'); i >= 0 {
		before = before[i+1:]
	} else if from > reach {
		before = "…" + before
	}
	after, _, _ = strings.Cut(string(source[to:]), "\n")
	return before, string(source[from:to]), after
}

// Sentence starts a message with a capital if its first word is plain English, and never alters a name from an expression.
func Sentence(message string) string {
	first, _, _ := strings.Cut(message, " ")
	switch first {
	case "a", "an", "the", "there", "this", "no":
		return strings.ToUpper(first[:1]) + message[1:]
	default:
		return message
	}
}
