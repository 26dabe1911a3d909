package desktop

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxDepth = 128 // as in GLib

var (
	errVariant = errors.New("is not a GVariant")
	// notes are the words that give the next value's type.
	notes = []string{"just", "boolean", "byte", "int16", "uint16", "int32", "uint32", "int64", "uint64", "handle", "double", "string", "objectpath", "signature"}
)

// ParseVariant reads a value as GLib prints it. Arrays and tuples become lists, and dictionaries maps.
func ParseVariant(text string) (any, error) {
	p := &variantParser{rest: text}
	value, ok := p.value(0)
	if !ok || strings.TrimSpace(p.rest) != "" {
		return nil, errVariant
	}
	return value, nil
}

type variantParser struct{ rest string }

func (p *variantParser) take(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " "), mark)
	return found
}

func (p *variantParser) upTo(ends string) (word string) {
	end := strings.IndexAny(p.rest, ends)
	if end < 0 {
		end = len(p.rest)
	}
	word, p.rest = p.rest[:end], p.rest[end:]
	return word
}

func (p *variantParser) value(depth int) (any, bool) {
	switch depth++; {
	case depth > maxDepth:
		return nil, false
	case p.take("@"):
		p.upTo(" ")
		return p.value(depth)
	case p.take("<"):
		value, ok := p.value(depth)
		return value, ok && p.take(">")
	case p.take("["):
		return p.list("]", depth)
	case p.take("("):
		return p.list(")", depth)
	case p.take("{"):
		return p.dictionary(depth)
	case p.take("'") || p.take("b'"):
		return p.text('\'')
	case p.take(`"`) || p.take(`b"`):
		return p.text('"')
	}
	switch word := p.upTo(" ,:)]}>\n"); {
	case slices.Contains(notes, word):
		return p.value(depth)
	case word == "nothing":
		return nil, true
	case word == "true" || word == "false":
		return word == "true", true
	default:
		if n, err := strconv.ParseInt(word, 0, 0); err == nil {
			return int(n), true
		}
		n, err := strconv.ParseFloat(word, 64)
		return n, err == nil
	}
}

func (p *variantParser) list(end string, depth int) (any, bool) {
	items := []any{}
	for !p.take(end) {
		item, ok := p.value(depth)
		if !ok {
			return nil, false
		}
		items = append(items, item)
		p.take(",")
	}
	return items, true
}

// dictionary also reads a lone entry, which has a comma for its colon.
func (p *variantParser) dictionary(depth int) (any, bool) {
	entries := map[string]any{}
	for !p.take("}") {
		key, ok := p.value(depth)
		if !ok || !p.take(":") && !p.take(",") {
			return nil, false
		}
		if entries[fmt.Sprint(key)], ok = p.value(depth); !ok {
			return nil, false
		}
		p.take(",")
	}
	return entries, true
}

func (p *variantParser) text(quote byte) (any, bool) {
	var text strings.Builder
	for p.rest != "" && p.rest[0] != quote {
		r, _, rest, err := strconv.UnquoteChar(p.rest, quote)
		if err != nil {
			return nil, false
		}
		text.WriteRune(r)
		p.rest = rest
	}
	return text.String(), p.take(string(quote))
}
