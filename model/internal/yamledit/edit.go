package yamledit

import (
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Edits gives texts in which the file, which says before, should say after. The first changes least. Aliases and rare
// syntax can make an edit reach further than its own lines, so the caller takes the first that reads back as after.
// The second also spells out aliases, and the last is a new file under all the old comments.
func (l *Layout) Edits(before, after *Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, thorough := range []bool{false, true} {
			e := newEditor(l, thorough)
			if isBlock(l.root) && !yield(strings.Join(e.collection(l.root, before, after, 0, len(e.text)), "\n")+"\n") {
				return
			}
		}
		e := newEditor(l, true)
		yield(strings.Join(append(e.comments(0, len(e.text), 0), Write(after)), "\n"))
	}
}

type editor struct {
	*Layout
	text     []string
	thorough bool
}

func newEditor(l *Layout, thorough bool) *editor {
	e := &editor{Layout: l, thorough: thorough}
	for i, runes := range l.lines {
		line := string(runes)
		if !l.inside[i] && strings.Trim(line, " \t") == "" {
			line = "" // or a new block scalar above would take in the spaces
		}
		if line != "" || i < len(l.lines)-1 {
			e.text = append(e.text, line)
		}
	}
	return e
}

func isBlock(n *yaml.Node) bool { return len(n.Content) > 0 && n.Style&yaml.FlowStyle == 0 }

// distrusts reports whether n is to be written again although its value has not changed.
func (e *editor) distrusts(n *yaml.Node) bool {
	return e.thorough && (n.Alias != nil || e.fragile[n] || slices.ContainsFunc(n.Content, e.distrusts))
}

func (e *editor) collection(n *yaml.Node, before, after *Value, from, to int) []string {
	parts, tail := e.split(n, from, to)
	if n.Kind == yaml.MappingNode && !after.Ordered {
		return append(e.record(parts, before, after), tail...)
	}
	return append(e.list(parts, before, after), tail...)
}

// record edits a mapping of known keys. They keep their order, and a new one follows the key that it usually follows.
func (e *editor) record(parts []part, before, after *Value) []string {
	spaced := slices.ContainsFunc(parts[1:], func(p part) bool { return len(p.gap) > 0 })
	added, anchor := map[string][]string{}, ""
	for _, item := range after.Items {
		if slices.ContainsFunc(parts, func(p part) bool { return p.key.Value == item.Key }) {
			anchor = item.Key
		} else if !item.Default && !item.Equal(before.child(item.Key)) {
			entry := item.entry(parts[0].indent)
			if spaced && len(entry) > 1 {
				entry = append([]string{""}, entry...)
			}
			added[anchor] = append(added[anchor], entry...)
		}
	}
	var lines []string
	for i, p := range parts {
		lines = append(append(lines, p.gap...), p.lead...)
		if i == 0 {
			lines = append(lines, added[""]...)
		}
		if item := after.child(p.key.Value); item != nil {
			lines = append(append(lines, e.part(p, before.child(item.Key), item)...), added[item.Key]...)
		}
	}
	return lines
}

// list edits a sequence or an ordered mapping. An item takes along the comments on it and right above it.
// Empty lines, and the comments that they set apart, stay where they are.
func (e *editor) list(parts []part, before, after *Value) []string {
	var lines, usualGap []string
	if len(parts) > 1 && len(parts[len(parts)-1].gap) > 0 {
		usualGap = []string{""}
	}
	was := match(before.Items[:min(len(before.Items), len(parts))], after.Items)
	gaps, orphans := keptGaps(parts, was)
	owed := false // a new first item has taken the gap of the first old one
	for i, item := range after.Items {
		var gap []string
		switch {
		case len(gaps) > 0 && (i == 0 || was[i] >= 0 && !owed):
			gap, gaps, owed = gaps[0], gaps[1:], was[i] < 0
		case i > 0:
			gap, owed = usualGap, owed && was[i] < 0
		}
		lines = append(lines, dedent(gap, parts[0].indent)...)
		if was[i] < 0 {
			lines = append(lines, item.in(after.Kind, parts[0].indent)...)
			continue
		}
		p := parts[was[i]]
		lines = append(append(lines, dedent(p.lead, p.indent)...), e.part(p, before.Items[was[i]], item)...)
	}
	return append(lines, dedent(orphans, parts[0].indent)...)
}

// keptGaps is the gap before each place that is still filled. Comments in the gap of a removed item move to the next,
// and are orphans if there is none.
func keptGaps(parts []part, was []int) (gaps [][]string, orphans []string) {
	kept := make([]bool, len(parts))
	for _, i := range was {
		if i >= 0 {
			kept[i] = true
		}
	}
	for i, p := range parts {
		if hasText(p.gap) || len(orphans) == 0 && kept[i] && (i == 0 || len(gaps) > 0) {
			orphans = append(orphans, p.gap...)
		}
		if kept[i] {
			gaps, orphans = append(gaps, orphans), nil
		}
	}
	return gaps, orphans
}

// part edits one entry or item.
func (e *editor) part(p part, before, after *Value) []string {
	switch {
	case before.Equal(after) && !e.distrusts(p.node):
		return e.text[p.from:max(p.from, p.to)]
	case !isBlock(p.node) || before == nil || before.Kind != p.node.Kind || after.Kind != p.node.Kind:
		return e.rewrite(p, after.styledLike(p.node), p.to)
	case p.key == nil && p.node.Content[0].Line-1 == p.from:
		// The first key shares the dash's line.
		e.text[p.from] = strings.Replace(e.text[p.from], "-", " ", 1)
		return withDash(e.collection(p.node, before, after, p.from, p.to), p.indent)
	case len(after.Items) == 0:
		return append(e.rewrite(p, after, p.from+1), e.collection(p.node, before, after, p.from+1, p.to)...)
	default:
		return append([]string{e.text[p.from]}, e.collection(p.node, before, after, p.from+1, p.to)...)
	}
}

// rewrite replaces the part's lines up to the given one, and keeps their comments.
func (e *editor) rewrite(p part, v *Value, to int) []string {
	comment := e.comment(p.from)
	if comment != "" && v.Kind == yaml.ScalarNode && v.Style == 0 && (v.Prose || !strings.Contains(comment, "# ")) {
		quoted := *v // so that the comment cannot be taken for the end of the text
		quoted.Style, v = yaml.DoubleQuotedStyle, &quoted
	}
	lines := v.item(p.indent)
	if p.key != nil {
		lines = v.entry(p.indent)
	}
	if _, oneLine := v.oneLine(); comment != "" && p.key == nil && !oneLine {
		lines = append(e.comments(p.from, p.from+1, p.indent), lines...)
	} else if comment != "" {
		lines[0] += " " + strings.TrimPrefix(comment, " ")
	}
	return append(lines, e.comments(p.from+1, to, p.indent)...)
}
