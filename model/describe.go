package model

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// String is the size as task.yaml spells it.
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// String says when the phase ends, such as "after 6 turns".
func (t Trigger) String() string {
	switch t.Kind {
	case AgentDone, "":
		return "when the agent is done"
	case AgentAsks:
		return "when the agent asks"
	case StepCount:
		if t.Count == 1 {
			return "after 1 turn"
		}
		return fmt.Sprintf("after %d turns", t.Count)
	case AgentIdle:
		return fmt.Sprintf("when the agent has only waited, %d times in a row", t.Count)
	case LLMJudge:
		return "when a model sees that it is done"
	case When:
		return "when " + brief(strings.Join(strings.Fields(t.Expr), " "), 80)
	default:
		return string(t.Kind)
	}
}

// String is the step in one line, such as "copy assets/a.xlsx to ~/a.xlsx".
func (s SetupStep) String() string {
	what := cmp.Or(s.Path, s.App, s.Command, s.Window, s.Keys, s.Expr, strings.Join(s.URLs, ", "))
	switch {
	case s.Kind == SetupCopy:
		what = s.From + " to " + s.Path
	case s.Kind == SetupOpen && s.App != "":
		what = s.Path + " in " + s.App
	case s.Kind == SetupClick:
		what = fmt.Sprintf("%d, %d", s.At.X, s.At.Y)
	case s.Kind == SetupSleep:
		what = s.Pause.String()
	case s.Kind == SetupType || s.Kind == SetupForeign:
		what = s.Text
	}
	return strings.TrimSpace(string(s.Kind) + " " + brief(strings.Join(strings.Fields(what), " "), 200))
}

// String is the action in one line, such as "click 10, 20".
func (a Action) String() string {
	name := strings.ReplaceAll(string(a.Type), "_", " ")
	if a.Points() && a.Button != "" && a.Button != "left" {
		name = a.Button + " " + name
	}
	if a.Points() && a.Keys != "" {
		name = a.Keys + "+" + name
	}
	switch {
	case a.Type == Drag:
		return fmt.Sprintf("%s %d, %d to %d, %d", name, a.X, a.Y, a.ToX, a.ToY)
	case a.Type == Scroll:
		return fmt.Sprintf("%s%s%s at %d, %d", name, notches(a.DY, "up", "down"), notches(a.DX, "left", "right"), a.X, a.Y)
	case a.Points():
		return fmt.Sprintf("%s %d, %d", name, a.X, a.Y)
	case a.Type == Key && a.Repeat > 1:
		return fmt.Sprintf("key %s ×%d", a.Keys, a.Repeat)
	case a.Type == Key:
		return "key " + a.Keys
	case a.Text != "":
		return name + " " + quoted(a.Text)
	default:
		return name
	}
}

func notches(n int, back, forward string) string {
	switch {
	case n < 0:
		return fmt.Sprintf(" %s %d", back, -n)
	case n > 0:
		return fmt.Sprintf(" %s %d", forward, n)
	default:
		return ""
	}
}

// quoted shows a value in a message.
func quoted(text string) string { return strconv.Quote(brief(text, 80)) }

// brief cuts text to at most limit characters and an ellipsis.
func brief(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return text[:i] + "…"
		}
	}
	return text
}
