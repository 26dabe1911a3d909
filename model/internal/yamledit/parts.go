package yamledit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// part is the lines of one entry or item of a block collection.
type part struct {
	key, node *yaml.Node // key is nil in a sequence
	gap       []string   // before it, up to the last empty line
	lead      []string   // the comments right above it
	from, to  int
	indent    int
}

// split divides the lines from..to among the parts of the block collection n. What follows the last is the tail.
func (e *editor) split(n *yaml.Node, from, to int) (parts []part, tail []string) {
	for i := 0; i < len(n.Content); i++ {
		p := part{from: n.Content[i].Line - 1, indent: n.Content[i].Column - 1}
		if n.Kind == yaml.MappingNode {
			p.key = n.Content[i]
			i++
		} else {
			p.from = e.dashLine(p.from, from)
			p.indent = indentOf(e.text[p.from])
		}
		p.node = n.Content[i]
		parts = append(parts, p)
	}
	for i := range parts {
		p, next := &parts[i], to
		if i+1 < len(parts) {
			next = parts[i+1].from
		}
		for p.to = next; p.to > p.from+1 && e.between(p.to-1, p.indent); {
			p.to--
		}
		above := e.text[min(from, p.from):p.from]
		cut := len(above)
		for cut > 0 && strings.HasPrefix(strings.TrimSpace(above[cut-1]), "#") {
			cut--
		}
		p.gap, p.lead, from = slices.Clone(above[:cut]), slices.Clone(above[cut:]), p.to
	}
	return parts, e.text[min(from, to):to]
}

// dashLine finds the dash of the item whose value starts on the given line.
func (e *editor) dashLine(line, first int) int {
	line = min(line, len(e.text)-1)
	for line > first && !strings.HasPrefix(strings.TrimSpace(e.text[line]), "-") {
		line--
	}
	return line
}

// between reports whether a line stands between the parts of a collection, and not inside one.
func (e *editor) between(line, indent int) bool {
	text := strings.TrimSpace(e.text[line])
	return !e.inside[line] && (text == "" || text == "..." || text[0] == '#' && indentOf(e.text[line]) <= indent)
}

// comments is all the comments on the lines from..to, each on a line of its own.
func (e *editor) comments(from, to, indent int) []string {
	var lines []string
	for line := from; line < to; line++ {
		if comment := e.comment(line); comment != "" {
			lines = append(lines, spaces(indent)+strings.TrimSpace(comment))
		}
	}
	return lines
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func hasText(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return line != "" })
}

// dedent moves comments left to indent, where no block scalar above can take them for its text.
func dedent(comments []string, indent int) []string {
	lines := make([]string, len(comments))
	for i, line := range comments {
		lines[i] = line[max(indentOf(line)-indent, 0):]
	}
	return lines
}
