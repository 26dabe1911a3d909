package css

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	token "github.com/tdewolff/parse/v2/css"

	"deskstudio/evaldsl/facts"
)

const important = " !important"

// Declarations maps properties to values. It stores the longhands of margin, padding, borders and a plain background,
// so that both spellings compare as equal, and answers for those shorthands too.
type Declarations struct{ values map[string]string }

type declaration struct {
	longhands map[string]string
	resets    string // a property whose earlier value no longer applies
}

var (
	sides   = []string{"top", "right", "bottom", "left"}
	aspects = []string{"width", "style", "color"}
	// boxes are the shorthands for four sides, with the pattern of their longhands.
	boxes = map[string]string{
		"margin": "margin-%s", "padding": "padding-%s",
		"border-width": "border-%s-width", "border-style": "border-%s-style", "border-color": "border-%s-color",
	}
	lineStyles = []string{"none", "hidden", "dotted", "dashed", "solid", "double", "groove", "ridge", "inset", "outset"}
)

// borderSides lists the sides that a shorthand such as border or border-top sets.
func borderSides(property string) []string {
	if side, ok := strings.CutPrefix(property, "border-"); ok && slices.Contains(sides, side) {
		return []string{side}
	} else if property == "border" {
		return sides
	}
	return nil
}

func newDeclaration(property string, words []word) declaration {
	suffix := ""
	if n := len(words); n > 1 && strings.EqualFold(words[n-1].text, "important") {
		if rest := trim(words[:n-1]); rest[len(rest)-1].text == "!" {
			words, suffix = trim(rest[:len(rest)-1]), important
		}
	}
	var parts []string
	if boxes[property] != "" || borderSides(property) != nil || property == "background" {
		for _, part := range split(words, token.WhitespaceToken) {
			parts = append(parts, value(property, part))
		}
	}
	d := declaration{longhands: expand(property, parts), resets: property}
	if d.longhands == nil {
		if d.longhands = map[string]string{property: value(property, words)}; property == "background" {
			d.resets = "background-color"
		}
	}
	for name := range d.longhands {
		d.longhands[name] += suffix
	}
	return d
}

// expand gives a shorthand's longhands, or nil where it stays as it is.
func expand(property string, parts []string) map[string]string {
	longhands := map[string]string{}
	switch n := len(parts); {
	case n == 0 || n > 4 || parts[0] == "":
		return nil
	case property == "background" && n == 1 && parts[0][0] == '#':
		longhands["background-color"] = parts[0]
	case boxes[property] != "":
		for i, from := range [][4]int{{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}}[n-1] {
			longhands[fmt.Sprintf(boxes[property], sides[i])] = parts[from]
		}
	case borderSides(property) != nil:
		line := []string{"medium", "none", "currentcolor"}
		for _, part := range parts {
			switch _, _, isNumber := number(part); {
			case isNumber || part == "thin" || part == "medium" || part == "thick":
				line[0] = part
			case slices.Contains(lineStyles, part):
				line[1] = part
			case strings.HasPrefix(part, "#") || part == "currentcolor" || n == 3 && strings.HasPrefix(part, "var(") && part == parts[2]:
				line[2] = part
			default:
				return nil
			}
		}
		for _, side := range borderSides(property) {
			for i, aspect := range aspects {
				longhands["border-"+side+"-"+aspect] = line[i]
			}
		}
	default:
		return nil
	}
	return longhands
}

func (d *Declarations) set(later declaration) {
	if !strings.HasSuffix(d.values[later.resets], important) {
		delete(d.values, later.resets)
	}
	for name, value := range later.longhands {
		if !strings.HasSuffix(d.values[name], important) || strings.HasSuffix(value, important) {
			d.values[name] = value
		}
	}
}

// shorthand joins longhands again, in their shortest form.
func (d *Declarations) shorthand(property string) (string, bool) {
	var parts []string
	switch {
	case property == "background":
		parts = []string{d.values["background-color"]}
	case boxes[property] != "":
		for _, side := range sides {
			parts = append(parts, d.values[fmt.Sprintf(boxes[property], side)])
		}
		for n := 4; n > 1 && parts[n-1] == parts[max(0, n-3)]; n-- {
			parts = parts[:n-1]
		}
	case borderSides(property) != nil:
		for _, aspect := range aspects {
			first := d.values["border-"+borderSides(property)[0]+"-"+aspect]
			if slices.ContainsFunc(borderSides(property), func(side string) bool { return d.values["border-"+side+"-"+aspect] != first }) {
				return "", false
			}
			parts = append(parts, first)
		}
		if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "medium" || part == "currentcolor" }); len(parts) == 0 {
			return "", false
		}
	}
	return strings.Join(parts, " "), len(parts) > 0 && !slices.Contains(parts, "")
}

// Keys implements facts.Table.
func (d *Declarations) Keys() iter.Seq[string] {
	if d == nil {
		return slices.Values([]string(nil))
	}
	return slices.Values(slices.Sorted(maps.Keys(d.values)))
}

// Get implements facts.Table.
func (d *Declarations) Get(property string) (any, bool) {
	if value, ok := d.values[property]; ok {
		return value, true
	}
	return d.shorthand(property)
}

// Has implements facts.Table.
func (d *Declarations) Has(property string) bool { _, ok := d.Get(property); return ok }

// Elem implements facts.Table.
func (*Declarations) Elem() reflect.Type { return reflect.TypeFor[string]() }

// With implements facts.Table.
func (d *Declarations) With(property string, value any) (facts.Table, error) {
	edited := &Declarations{values: map[string]string{}}
	maps.Copy(edited.values, d.values)
	switch text := value.(type) {
	case nil:
		delete(edited.values, property)
	case string:
		edited.values[property] = text
	default:
		return nil, fmt.Errorf("%s is not text", facts.Brief(value))
	}
	return edited, nil
}

// String writes the declarations as a style attribute.
func (d *Declarations) String() string {
	var parts []string
	for property := range d.Keys() {
		parts = append(parts, property+": "+d.values[property])
	}
	return strings.Join(parts, "; ")
}
