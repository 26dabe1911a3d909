package docx

import (
	"bytes"
	"errors"

	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/opc"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

const maxPrefix = 64

// styleList parses a style when it is first asked for. Word's template holds 350 KB of them, of which a document uses a few,
// and parsing them all would take longer than all the rest.
type styleList struct {
	pack     *ooxml.Package
	part     string
	source   map[string][]byte
	parsed   map[string]*xmlpull.Node
	normal   string // the id of the default paragraph style
	defaults *xmlpull.Node
}

func readStyleList(pack *ooxml.Package, part string) *styleList {
	l := &styleList{pack: pack, part: part, source: map[string][]byte{}, parsed: map[string]*xmlpull.Node{}}
	if !pack.Has(part) {
		return l
	}
	data, err := pack.Read(part)
	if err == nil && len(data) > 0 && data[0] >= 0xfe { // the mark of UTF-16
		data, err = reader.UTF8(data)
	}
	pack.Fail(err)
	before, _, _ := bytes.Cut(data, []byte("styles"))
	prefix := string(before[bytes.LastIndexByte(before, '<')+1:])
	if len(prefix) > maxPrefix || bytes.ContainsAny([]byte(prefix), "> ") {
		pack.Fail(opc.Damaged(part, errors.New("it is no list of styles")))
		return l
	}
	if defaults, _ := cutElement(data, prefix+"docDefaults"); defaults != nil {
		l.defaults = l.parse(defaults)
	}
	for style, rest := cutElement(data, prefix+"style"); style != nil; style, rest = cutElement(rest, prefix+"style") {
		tag := xmlpull.New(bytes.Clone(style[:bytes.IndexByte(style, '>')+1]))
		tag.Root()
		id := string(tag.Attr(prefix + "styleId"))
		if l.source[id] = style; xmlpull.True(string(tag.Attr(prefix+"default"))) && string(tag.Attr(prefix+"type")) == "paragraph" {
			l.normal = id
		}
	}
	return l
}

// cutElement finds the next element of a name that is never nested in itself. It is nil if there is none.
func cutElement(data []byte, name string) (element, rest []byte) {
	for {
		start := bytes.Index(data, []byte("<"+name))
		if start < 0 {
			return nil, nil
		}
		data = data[start:]
		tagEnd := bytes.IndexByte(data, '>')
		if tagEnd < 0 {
			return nil, nil
		}
		if next := data[len(name)+1]; next > ' ' && next != '>' || data[tagEnd-1] == '/' { // a longer name, or nothing in it
			data = data[tagEnd:]
			continue
		}
		end := bytes.Index(data, []byte("</"+name+">"))
		if end < 0 {
			return data, nil // cut short, as parsing it will say
		}
		end += len(name) + len("</>")
		return data[:end], data[end:]
	}
}

func (l *styleList) parse(element []byte) *xmlpull.Node {
	n, err := xmlpull.Parse(bytes.Clone(element))
	l.pack.Fail(opc.Damaged(l.part, err))
	return n
}

// style is nil for an id that no style has.
func (l *styleList) style(id string) *xmlpull.Node {
	if source := l.source[id]; source != nil && l.pack.Err == nil {
		l.parsed[id], l.source[id] = l.parse(source), nil
	}
	return l.parsed[id]
}
