package model

import (
	"cmp"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

// place is one value of a task.yaml.
type place struct {
	field     string     // as in Problem
	key, node *yaml.Node // key is nil for an item of a list
}

func (p place) item(i int) place {
	return place{field: fmt.Sprintf("%s[%d]", p.field, i), node: p.node.Content[i]}
}

// empty reports whether the key has no value.
func (p place) empty() bool { return p.node.Kind == yaml.ScalarNode && p.node.ShortTag() == "!!null" }

// start is the node on whose line the place begins.
func (p place) start() *yaml.Node { return cmp.Or(p.key, p.node) }

// taskReader collects what is found while the slots read a file.
type taskReader struct {
	layout   *yamledit.Layout
	aliased  map[*yaml.Node]bool
	places   map[string]place
	problems Problems
}

func (r *taskReader) read(s slot, at place) {
	r.places[at.field] = at
	if r.layout.Tagged(at.node) {
		r.report(at, tagMessage, r.blockFix(at, r.layout.Rest(at.node)))
		return
	}
	at.node = cmp.Or(at.node.Alias, at.node)
	s.read(r, at)
}

const tagMessage = "YAML takes the leading ! for a tag, and drops it from the text"

func (r *taskReader) report(at place, message, fix string) {
	r.problems = append(r.problems, Problem{
		Line: at.start().Line, Column: at.start().Column, Field: at.field, Message: message, Fix: fix,
	})
}

func (r *taskReader) expect(at place, kind yaml.Kind, want string) bool {
	if at.node.Kind == kind {
		return true
	}
	fix := ""
	if kind == yaml.SequenceNode && at.node.Kind == yaml.ScalarNode {
		fix = "write [" + brief(at.node.Value, 80) + "]"
	} else if kind == yaml.SequenceNode {
		fix = "start each item with a dash"
	}
	r.report(at, "must be "+want+", and is "+describeNode(at.node), fix)
	return false
}

// entries lists a mapping, less the keys that it repeats. Keys without a name may repeat, as an author has yet to name them.
func (r *taskReader) entries(at place, want string) []place {
	if at.empty() || !r.expect(at, yaml.MappingNode, want) {
		return nil
	}
	var entries []place
	lines := map[string]int{}
	for i := 0; i < len(at.node.Content); i += 2 {
		key := at.node.Content[i]
		entry := place{field: strings.TrimPrefix(at.field+"."+brief(key.Value, 200), "."), key: key, node: at.node.Content[i+1]}
		switch first := lines[key.Value]; {
		case key.Kind != yaml.ScalarNode || r.layout.Tagged(key):
			r.report(place{field: at.field, node: key}, "a key must be a plain name", "")
		case first > 0 && key.Value != "":
			r.report(entry, fmt.Sprintf("the key %s is already on line %d", quoted(key.Value), first), "keep one of them")
		default:
			lines[key.Value] = key.Line
			entries = append(entries, entry)
		}
	}
	return entries
}

func (r *taskReader) unknown(at place, noun, found string, known []string) {
	fix := "use one of: " + strings.Join(known, ", ")
	if near, ok := Nearest(found, known); ok {
		fix = fmt.Sprintf("did you mean %q?", near)
	}
	r.report(at, "unknown "+noun+" "+quoted(found), fix)
}

// cut is the comment that ends an unquoted scalar, if one does.
func (r *taskReader) cut(at place) string {
	if at.node.Kind != yaml.ScalarNode || at.node.Style != 0 {
		return ""
	}
	return r.layout.Cut(at.key, at.node)
}

func (r *taskReader) refuseComment(at place, comment string) {
	r.report(at, "YAML takes "+quoted(strings.TrimSpace(comment))+" for a comment, and drops it from the text",
		"if it is a comment, move it to a line of its own; if not, "+r.blockFix(at, strings.TrimSpace(at.node.Value+comment)))
}

func (r *taskReader) blockFix(at place, text string) string {
	if at.key == nil {
		return blockFix("-", text)
	}
	return blockFix(at.key.Value+":", text)
}

// blockFix shows text as a block scalar, in which YAML changes nothing.
func blockFix(key, text string) string {
	return "write the text as a block:\n  " + key + " |-\n    " + strings.ReplaceAll(brief(text, 2000), "\n", "\n    ")
}

func describeNode(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.Kind == yaml.MappingNode && len(n.Content) > 0:
		return "a mapping with the key " + quoted(n.Content[0].Value)
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	default:
		return quoted(n.Value)
	}
}
