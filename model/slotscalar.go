package model

import (
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

func scalar(text string) *yamledit.Value { return &yamledit.Value{Kind: yaml.ScalarNode, Text: text} }

// word is a short name. Like all text it is taken as it is spelled: 007, no and ~ are not a number, false and null.
func word(text *string) slot {
	return slot{write: func() *yamledit.Value { return scalar(*text) }, read: func(r *taskReader, at place) {
		if r.expect(at, yaml.ScalarNode, "text") {
			*text = at.node.Value
		}
	}}
}

// address is a path or a URL. A comment may follow it, unless it looks like more of the name, as in "Item #3.txt".
func address(text *string) slot {
	s := word(text)
	return slot{write: s.write, read: func(r *taskReader, at place) {
		s.read(r, at)
		if comment := r.cut(at); comment != "" && !strings.HasPrefix(strings.TrimSpace(comment)+" ", "# ") {
			r.refuseComment(at, comment)
		}
	}}
}

// prose is free text or an expression, in which every character counts.
func prose(text *string) slot {
	read := func(r *taskReader, at place) {
		switch comment := r.cut(at); {
		case at.node.Kind != yaml.ScalarNode:
			r.report(at, "must be text, and is "+describeNode(at.node), r.blockFix(at, r.layout.Rest(at.node)))
		case at.node.Anchor != "" && !r.aliased[at.node]:
			r.report(at, "YAML takes &"+at.node.Anchor+" for an anchor, and drops it from the text", r.blockFix(at, r.layout.Rest(at.node)))
		case comment != "":
			r.refuseComment(at, comment)
		}
		if at.node.Kind == yaml.ScalarNode {
			*text = at.node.Value
		}
	}
	return styled(slot{read: read, write: word(text).write}, func(v *yamledit.Value) { v.Prose = true })
}

// parsed is a scalar with a spelling of its own, which want describes. It keeps its zero value when the key has none.
func parsed[T any](value *T, want string, parse func(string) (T, error), spell func(T) string) slot {
	read := func(r *taskReader, at place) {
		if at.empty() || !r.expect(at, yaml.ScalarNode, want) {
			return
		}
		if found, err := parse(at.node.Value); err == nil {
			*value = found
		} else {
			r.report(at, "must be "+want+", and is "+quoted(at.node.Value), "")
		}
	}
	return slot{read: read, write: func() *yamledit.Value {
		return &yamledit.Value{Kind: yaml.ScalarNode, Text: spell(*value), Bare: true}
	}}
}

func number(n *int) slot { return parsed(n, "a whole number", strconv.Atoi, strconv.Itoa) }

func fraction(n *float64) slot {
	parse := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	return parsed(n, "a number", parse, func(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) })
}

func flag(b *bool) slot { return parsed(b, "true or false", strconv.ParseBool, strconv.FormatBool) }

func duration(d *time.Duration) slot {
	return parsed(d, "a time with its unit, such as 90s or 2m", time.ParseDuration, func(d time.Duration) string {
		if d%time.Second == 0 {
			return strconv.FormatInt(int64(d/time.Second), 10) + "s"
		}
		return d.String()
	})
}

func screenSize(s *Size) slot {
	return parsed(s, "a size such as 1920x1080", ParseSize, Size.String)
}

// ParseSize reads a size that is spelled as 1920x1080.
func ParseSize(text string) (size Size, err error) {
	width, height, _ := strings.Cut(text, "x")
	if size.Width, err = strconv.Atoi(width); err == nil {
		size.Height, err = strconv.Atoi(height)
	}
	return size, err
}
