package yamledit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Write spells a mapping as a new file, with an empty line around each key that takes several lines.
func Write(root *Value) string {
	var lines, previous []string
	for _, item := range root.written() {
		entry := item.entry(0)
		if previous != nil && (len(entry) > 1 || len(previous) > 1) {
			lines = append(lines, "")
		}
		lines, previous = append(lines, entry...), entry
	}
	return strings.Join(lines, "\n") + "\n"
}

// entry is v with its key, as lines of a block mapping.
func (v *Value) entry(indent int) []string {
	head := spaces(indent) + spellKey(v.Key, false) + ":"
	if v.Kind == yaml.ScalarNode && v.wantsBlock(false) {
		header, lines := v.block(indent)
		return append([]string{head + " " + header}, lines...)
	}
	if text, ok := v.oneLine(); ok {
		return []string{head + " " + text}
	}
	return append([]string{head}, v.children(indent+2)...)
}

// item is v with its dash, as lines of a block sequence.
func (v *Value) item(indent int) []string {
	if text, ok := v.oneLine(); ok {
		return []string{spaces(indent) + "- " + text}
	}
	return withDash(v.children(indent+2), indent)
}

func (v *Value) children(indent int) []string {
	var lines []string
	for _, item := range v.written() {
		lines = append(lines, item.in(v.Kind, indent)...)
	}
	return lines
}

// in is v as a part of a block collection of that kind.
func (v *Value) in(kind yaml.Kind, indent int) []string {
	if kind == yaml.MappingNode {
		return v.entry(indent)
	}
	return v.item(indent)
}

// oneLine is v as it follows a key or a dash, unless it is a block collection.
func (v *Value) oneLine() (string, bool) {
	switch {
	case v.Kind == yaml.ScalarNode:
		return v.inline(false), true
	case len(v.written()) == 0, v.Style&yaml.FlowStyle != 0 && !v.holdsBlock():
		return v.flow(), true
	default:
		return "", false
	}
}

func (v *Value) holdsBlock() bool {
	return v.Kind == yaml.ScalarNode && v.wantsBlock(true) || slices.ContainsFunc(v.Items, (*Value).holdsBlock)
}

func (v *Value) flow() string {
	if v.Kind == yaml.ScalarNode {
		return v.inline(true)
	}
	var parts []string
	for _, item := range v.written() {
		text := item.flow()
		if v.Kind == yaml.MappingNode {
			text = spellKey(item.Key, true) + ": " + text
		}
		parts = append(parts, text)
	}
	if v.Kind == yaml.MappingNode {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func spellKey(key string, inFlow bool) string { return (&Value{Text: key}).inline(inFlow) }

// withDash puts a dash in the given column of the first line that is neither empty nor a comment.
func withDash(lines []string, column int) []string {
	for i, line := range lines {
		if text := strings.TrimLeft(line, " "); text != "" && text[0] != '#' && len(line)-len(text) > column {
			lines[i] = line[:column] + "-" + line[column+1:]
			break
		}
	}
	return lines
}
