package svg

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/readers/css"
)

// style is computed properties by their CSS names.
type style map[string]string

// inherits has the properties that are read, and says of each whether it passes to what an element holds.
var inherits = map[string]bool{
	"color": true, "visibility": true, "paint-order": true, "fill": true, "fill-opacity": true, "fill-rule": true,
	"stroke": true, "stroke-width": true, "stroke-opacity": true, "stroke-dasharray": true, "stroke-dashoffset": true,
	"stroke-linecap": true, "stroke-linejoin": true, "stroke-miterlimit": true,
	"marker": true, "marker-start": true, "marker-mid": true, "marker-end": true,
	"font-family": true, "font-size": true, "font-weight": true, "font-style": true, "font-variant": true, "font-stretch": true,
	"text-anchor": true, "text-align": true, "text-decoration": true, "text-decoration-line": true,
	"letter-spacing": true, "word-spacing": true, "line-height": true, "writing-mode": true, "white-space": true,
	"display": false, "opacity": false, "filter": false, "clip-path": false, "mask": false, "mix-blend-mode": false,
	"stop-color": false, "stop-opacity": false, "flood-color": false, "flood-opacity": false,
	"shape-inside": false, "vector-effect": false,
}

// rule is a style sheet's rule for one selector of tags, classes and ids.
type rule struct {
	steps        []string
	specificity  int
	declarations *css.Declarations
}

// addRules parses a rule at a time, to keep their order. A rule that cannot be read is skipped, as a browser does.
func (b *builder) addRules(text string) {
	depth, start := 0, 0
	for i, c := range text {
		if c == '{' {
			depth++
		} else if c != '}' {
			continue
		} else if depth = max(depth-1, 0); depth == 0 && b.spend(100) {
			sheet, _ := css.Parse(text[start : i+1])
			for _, selector := range slices.Sorted(maps.Keys(sheet.Rules)) {
				r := rule{steps: strings.Fields(selector), declarations: sheet.Rules[selector]}
				for _, step := range r.steps {
					r.specificity += strings.Count(step, "#")<<16 + strings.Count(step, ".")<<8
					if step[0] >= 'A' {
						r.specificity++
					}
				}
				b.rules = append(b.rules, r)
				b.spend(100)
			}
			start = i + 1
		}
	}
}

func (b *builder) sortRules() {
	slices.SortStableFunc(b.rules, func(x, y rule) int { return cmp.Compare(x.specificity, y.specificity) })
}

func (b *builder) matches(r rule, n *xmlpull.Node) bool {
	direct := true
	for _, step := range slices.Backward(r.steps) {
		if step == ">" {
			direct = true
			continue
		}
		for ; n != nil && b.spend(1) && !fits(step, n); n = n.Parent {
			if direct {
				return false
			}
		}
		if n == nil {
			return false
		}
		n, direct = n.Parent, false
	}
	return len(r.steps) > 0
}

// fits reports whether a node is all that a selector such as rect.sky#top asks.
func fits(selector string, n *xmlpull.Node) (ok bool) {
	for ok = true; ok && selector != ""; {
		end := len(selector)
		if next := strings.IndexAny(selector[1:], ".#"); next >= 0 {
			end = next + 1
		}
		switch part := selector[:end]; part[0] {
		case '.':
			ok = slices.Contains(strings.Fields(n.Attr("class")), part[1:])
		case '#':
			ok = n.Attr("id") == part[1:]
		default:
			ok = part == "*" || strings.EqualFold(part, n.Local())
		}
		selector = selector[end:]
	}
	return ok
}

func (b *builder) styleOf(n *xmlpull.Node) style {
	if s, ok := b.styles[n]; ok || n == nil {
		return s
	}
	outer, s, important := b.styleOf(n.Parent), style{}, map[string]bool{}
	for name, value := range outer {
		if inherits[name] {
			s[name] = value
		}
	}
	set := func(name, value string) {
		value, wins := strings.CutSuffix(strings.TrimSpace(value), " !important")
		if _, known := inherits[name]; !known || value == "" || important[name] && !wins {
			return
		}
		switch important[name] = wins; {
		case value == "inherit":
			value = outer[name]
		case name == "font-size":
			value = strconv.FormatFloat(fontSize(value, outer.number("font-size", 12)), 'f', -1, 64)
		}
		s[name] = value
	}
	apply := func(d *css.Declarations) {
		for name := range d.Keys() {
			value, _ := d.Get(name)
			set(name, fmt.Sprint(value))
			b.spend(1)
		}
	}
	for _, a := range n.Attrs {
		set(a.Name, a.Value)
	}
	for _, r := range b.rules {
		if b.err == nil && b.matches(r, n) {
			apply(r.declarations)
		}
	}
	if text := n.Attr("style"); text != "" {
		apply(css.ParseStyle(text))
	}
	b.styles[n] = s
	b.spend(4 * len(s))
	return s
}

func fontSize(text string, outer float64) float64 {
	if share, relative := strings.CutSuffix(text, "em"); relative {
		return length(share, 0) * outer
	}
	return cmp.Or(length(text, outer), outer)
}

func (s style) number(name string, fallback float64) float64 {
	if len(numbers(s[name])) == 0 {
		return fallback
	}
	return length(s[name], 1)
}

func (s style) share(name string) float64 { return min(1, max(0, s.number(name, 1))) }

// keyword is a property's value, or "" where it is the default.
func (s style) keyword(name, usual string) string {
	if s[name] == usual {
		return ""
	}
	return s[name]
}

// colorOf spells a colour as #RRGGBB or #RRGGBBAA, and is "" for what is none.
func colorOf(text string) string {
	if len(text) == 7 && text[0] == '#' {
		return strings.ToUpper(text)
	}
	value, _ := css.ParseStyle("color:" + text).Get("color")
	if color, _ := value.(string); strings.HasPrefix(color, "#") && len(color) >= 7 {
		return color[:min(len(color), 9)]
	}
	return ""
}

// color gives a property's colour, and its opacity with that of another property.
func (s style) color(name, opacity string) (string, float64) {
	text := s[name]
	if strings.EqualFold(text, "currentColor") {
		text = s["color"]
	}
	color := cmp.Or(colorOf(text), "#000000")
	alpha, _ := strconv.ParseUint(cmp.Or(color[7:], "FF"), 16, 8)
	return color[:7], round(s.share(opacity) * float64(alpha) / 255)
}
