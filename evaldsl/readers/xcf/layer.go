package xcf

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/picture"
)

// readLayer takes and gives the names of the groups that are open, outermost first.
func (f *file) readLayer(c *cursor, groups []string) []string {
	l := &Layer{Width: c.number(), Height: c.number(), Visible: true, Opacity: 100, Mode: "normal"}
	kind, depth := c.number(), 0
	l.Name, l.Alpha = c.text(), kind%2 == 1
	masked := false
	for property, p := range c.properties() {
		switch property {
		case propItemPath:
			depth = max(len(p.rest)/4-1, 0)
		case propApplyMask:
			masked = p.number() != 0
		default:
			f.setProperty(l, property, p)
		}
	}
	slices.Sort(l.Locks)
	if groups = groups[:min(depth, len(groups))]; len(groups) > 0 {
		l.Parent = groups[len(groups)-1]
	}
	pixels, mask := c.pointer(), c.pointer()
	if mask != 0 {
		m := f.at(mask)
		m.bytes(8)
		m.text()
		for range m.properties() { //nolint:revive // they lie before its pixels
		}
		l.MaskOff = !masked
		f.plan(plane{at: m.pointer(), colors: 1, mask: true, into: &l.Mask})
	}
	if f.Layers = append(f.Layers, l); l.Group {
		return append(groups, l.Name)
	}
	p := plane{at: pixels, colors: 1, alpha: l.Alpha, indexed: kind >= 4, into: &l.Pixels}
	if kind < 2 {
		p.colors = 3
	}
	f.plan(p)
	return groups
}

func (f *file) setProperty(l *Layer, property int, p *cursor) {
	switch property {
	case propActiveLayer:
		f.Active = l.Name
	case propOpacity:
		l.Opacity = math.Round(float64(p.number())/0.255) / 10
	case propFloatOpacity:
		l.Opacity = math.Round(p.float()*1000) / 10
	case propMode:
		mode := p.number()
		if l.Mode, l.legacy = fmt.Sprint("mode-", mode), mode < firstCurrentMode; mode < len(modes) {
			l.Mode = modes[mode]
		}
	case propVisible:
		l.Visible = p.number() != 0
	case propOffsets:
		l.X, l.Y = p.signed(), p.signed()
	case propGroupItem:
		l.Group = true
	case propLockAlpha, propLockContent, propLockPosition:
		if p.number() != 0 {
			l.Locks = append(l.Locks, map[int]string{propLockAlpha: "alpha", propLockContent: "pixels", propLockPosition: "position"}[property])
		}
	case propParasites:
		for len(p.rest) > 0 {
			if name, data := p.parasite(); name == "gimp-text-layer" {
				p.spend(len(data) / 4)
				l.Text = parseText(string(data))
			}
		}
	}
}

// IncidentalField implements facts.Situational: a group's extent is that of what it holds.
func (l *Layer) IncidentalField(name string) bool {
	return l.Group && (name == "x" || name == "y" || name == "width" || name == "height")
}

var (
	setting = regexp.MustCompile(`\(([a-z-]+) ("(?:[^"\\]|\\.)*"|[^()"]*)\)`)
	tag     = regexp.MustCompile(`<[^>]*>`)
)

// parseText reads settings such as (font-size 18.0) and (color (color-rgb 1 0 0)).
func parseText(settings string) *Text {
	values := map[string]string{}
	for _, match := range setting.FindAllStringSubmatch(settings, 200) {
		value := match[2]
		if unquoted, err := strconv.Unquote(strings.ReplaceAll(value, "\n", `\n`)); err == nil {
			value = unquoted
		}
		values[match[1]] = value
	}
	var r, g, b float64
	_, _ = fmt.Sscan(cmp.Or(values["color-rgb"], values["color-rgba"]), &r, &g, &b) // black where it is not given
	t := &Text{
		Text: cmp.Or(values["text"], html.UnescapeString(tag.ReplaceAllString(values["markup"], ""))), Markup: values["markup"],
		Font: cmp.Or(values["fullname"], values["font"]), Justify: cmp.Or(values["justify"], "left"), Color: picture.Hex(byteOf(r), byteOf(g), byteOf(b)),
	}
	t.Size, _ = strconv.ParseFloat(values["font-size"], 64)
	return t
}
