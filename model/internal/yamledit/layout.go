package yamledit

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Layout knows where the scalars and comments of a parsed file lie, which yaml.v3 does not say reliably.
type Layout struct {
	root  *yaml.Node
	lines [][]rune
	// covered is, for each line, the column up to which it belongs to a scalar. Only after that does # start a comment.
	covered []int
	inside  []bool // the line continues a scalar
	ends    map[*yaml.Node]position
	// fragile scalars are blocks whose text depends on what follows them.
	fragile map[*yaml.Node]bool
}

// position counts lines and characters from zero.
type position struct{ line, column int }

func startOf(n *yaml.Node) position { return position{n.Line - 1, n.Column - 1} }

// NewLayout measures text, from which root was parsed. Its only line break must be \n.
func NewLayout(text string, root *yaml.Node) *Layout {
	l := &Layout{root: root, ends: map[*yaml.Node]position{}, fragile: map[*yaml.Node]bool{}}
	for line := range strings.SplitSeq(text, "\n") {
		l.lines = append(l.lines, []rune(line))
	}
	l.covered, l.inside = make([]int, len(l.lines)), make([]bool, len(l.lines))
	l.measure(root)
	return l
}

// Tagged reports whether n has a tag, even the bare ! of which yaml.v3 keeps no trace.
func (l *Layout) Tagged(n *yaml.Node) bool {
	p := startOf(n)
	if n.Anchor != "" && l.at(p) == '&' {
		p = l.skipProperty(p)
	}
	return l.at(p) == '!' || n.Style&yaml.TaggedStyle != 0
}

// Rest is n's first line from where n starts.
func (l *Layout) Rest(n *yaml.Node) string { return strings.TrimSpace(string(l.from(startOf(n)))) }

// Cut gives the comment that may have cut short n, the plain scalar under key, with the space before it.
// That is one on its last line or on its key's, or one like "#3" that is indented as if it went on with the text.
func (l *Layout) Cut(key, n *yaml.Node) string {
	end, ok := l.ends[n]
	if !ok {
		end = startOf(n)
	}
	if first := l.skipSpace(end); first.line == end.line && l.at(first) == '#' {
		return strings.TrimRight(string(l.from(end)), " \t")
	}
	if key == nil {
		return ""
	}
	if key.Line < n.Line && l.comment(key.Line-1) != "" {
		return l.comment(key.Line - 1)
	}
	next := l.skipSpace(end)
	if next.line == end.line+1 && next.column >= key.Column && l.at(next) == '#' &&
		!isSpace(l.at(position{next.line, next.column + 1})) {
		return " " + strings.TrimSpace(string(l.from(next)))
	}
	return ""
}

func (l *Layout) measure(n *yaml.Node) {
	for _, child := range n.Content {
		l.measure(child)
	}
	if n.Kind != yaml.ScalarNode || n.Value == "" && n.Style&(quotedStyles|blockStyles) == 0 {
		return
	}
	start := startOf(n)
	for l.at(start) == '&' || l.at(start) == '!' {
		start = l.skipProperty(start)
	}
	var end position
	switch {
	case n.Style&quotedStyles != 0:
		end = l.skipQuoted(start)
	case n.Style&blockStyles != 0:
		header := l.from(start)
		start = position{start.line + 1, 0}
		end = l.skipText(start, n.Value)
		l.fragile[n] = endsBlank(n.Value) || end.line >= len(l.lines)-1 || slices.Contains(header[:min(3, len(header))], '+')
	default:
		end = l.skipText(start, n.Value)
	}
	l.ends[n] = end
	for line := start.line; line <= end.line && line < len(l.lines) && end != start; line++ {
		l.covered[line] = len(l.lines[line])
		l.inside[line] = l.inside[line] || line > start.line || n.Style&blockStyles != 0
		if line == end.line {
			l.covered[line] = end.column
		}
	}
}

// comment is the comment on a line, with the space before it.
func (l *Layout) comment(line int) string {
	rest := l.from(position{line, l.covered[line]})
	i := slices.Index(rest, '#')
	if i < 0 {
		return ""
	}
	for i > 0 && isSpace(rest[i-1]) {
		i--
	}
	return string(rest[i:])
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' }
