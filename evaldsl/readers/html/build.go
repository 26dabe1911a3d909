package html

import (
	"cmp"
	"slices"
	"strings"

	dom "golang.org/x/net/html"

	"deskstudio/evaldsl/readers/css"
)

func among(tag, list string) bool { return strings.Contains(list, " "+tag+" ") }

const (
	// inline elements do not part words; all others do.
	inline = " a abbr b bdi bdo cite code data del dfn em font i ins kbd mark q s samp small span strong sub sup time u var wbr "
	unseen = " script style template noscript "
	// landmarks are known by their tag, whatever they come to hold.
	landmarks = " head body title header footer main nav aside form table thead tbody tfoot h1 style "
	flags     = " allowfullscreen async autofocus autoplay checked controls default defer disabled hidden loop multiple muted novalidate open readonly required reversed selected "
)

// builder writes a page's text once. Each element's is a part of it.
type builder struct {
	text  strings.Builder
	space bool
}

func build(node *dom.Node) *Element { return new(builder).element(node) }

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' || r == '\f' }

func (b *builder) write(text string) (wrote bool) {
	for _, r := range text {
		if isSpace(r) {
			b.space = true
			continue
		}
		if b.space {
			b.text.WriteByte(' ')
		}
		b.text.WriteRune(r)
		b.space, wrote = false, true
	}
	return wrote
}

func (b *builder) element(node *dom.Node) *Element {
	e := &Element{Tag: strings.ToLower(node.Data)}
	e.readAttributes(node.Attr)
	if among(e.Tag, unseen) {
		b = new(builder)
	}
	parts := !among(e.Tag, inline)
	b.space = b.space || parts
	start := b.text.Len()
	for child := range node.ChildNodes() {
		switch child.Type {
		case dom.TextNode:
			e.ownText = b.write(child.Data) || e.ownText
		case dom.ElementNode:
			e.Children = append(e.Children, b.element(child))
		}
	}
	b.space = b.space || parts
	e.Text = strings.TrimPrefix(b.text.String()[start:], " ")
	if only := node.FirstChild; e.ownText && only == node.LastChild {
		e.readRawText(only.Data)
	}
	e.Label = e.label()
	return e
}

func (e *Element) readRawText(text string) {
	switch e.Tag {
	case "pre", "textarea":
		e.Text = text
	case "style":
		if sheet, err := css.Parse(text); err == nil { // otherwise it counts as text
			e.Sheet, e.ownText = sheet, false
		}
	}
}

func (e *Element) readAttributes(attributes []dom.Attribute) {
	if len(attributes) > 0 {
		e.Attrs = map[string]string{}
	}
	for _, a := range slices.Backward(attributes) { // of two with one name, the first counts
		name := strings.TrimPrefix(a.Namespace+":"+a.Key, ":")
		switch {
		case name == "class":
			e.class, e.Classes = a.Val, classes(a.Val)
		case name == "style":
			if e.Style = css.ParseStyle(a.Val); e.Style.String() == "" {
				e.Style = nil
			}
		case among(name, flags):
			e.Attrs[name] = ""
		case name == "charset" || name == "method":
			e.Attrs[name] = strings.ToLower(a.Val)
		default:
			e.Attrs[name] = a.Val
		}
	}
}

func classes(attribute string) []string {
	return slices.Compact(slices.Sorted(strings.FieldsFuncSeq(attribute, isSpace)))
}

func (e *Element) label() string {
	if id := e.ID(); id != "" {
		return e.Tag + "#" + id
	}
	if among(e.Tag, landmarks) {
		return e.Tag
	}
	first := e // a section goes by its heading, and a row by its first cell
	for !first.ownText && len(first.Children) > 0 {
		first = first.Children[0]
	}
	const most = 80
	text := strings.ToValidUTF8(first.Text[:min(len(first.Text), most)], "")
	return strings.TrimSpace(e.Tag + " " + cmp.Or(e.Attrs["name"], text, first.Attrs["src"], first.Attrs["href"]))
}
