package html

import (
	"fmt"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	dom "golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"deskstudio/evaldsl/fault"
)

// Select lists the page's elements that match.
func (p *Page) Select(selector string) ([]*Element, error) {
	root := &Element{Tag: "html", Attrs: p.Attrs, Children: []*Element{p.Head, p.Body}}
	return (&Element{Children: []*Element{root}}).Select(selector)
}

// Select lists the elements below e that match. It works on the elements as they stand, so that it follows edits.
func (e *Element) Select(selector string) ([]*Element, error) {
	group, err := cascadia.ParseGroup(selector)
	if err != nil {
		return nil, fault.Undecided(fmt.Errorf("%q is not a selector: %w", selector, err))
	}
	found := []*Element{}
	if e == nil {
		return found, nil
	}
	origins := map[*dom.Node]*Element{}
	for _, node := range cascadia.QueryAll(e.node(origins), group) {
		found = append(found, origins[node])
	}
	return found, nil
}

func (e *Element) node(origins map[*dom.Node]*Element) *dom.Node {
	node := &dom.Node{Type: dom.ElementNode, Data: e.Tag, DataAtom: atom.Lookup([]byte(e.Tag))}
	if origins[node] = e; e.Tag == "" {
		node.Type = dom.DocumentNode
	}
	for name, value := range e.Attrs {
		node.Attr = append(node.Attr, dom.Attribute{Key: name, Val: value})
	}
	if class := e.class; len(e.Classes) > 0 {
		if !slices.Equal(classes(class), e.Classes) {
			class = strings.Join(e.Classes, " ")
		}
		node.Attr = append(node.Attr, dom.Attribute{Key: "class", Val: class})
	}
	if e.Style != nil {
		node.Attr = append(node.Attr, dom.Attribute{Key: "style", Val: e.Style.String()})
	}
	if e.ownText {
		node.AppendChild(&dom.Node{Type: dom.TextNode, Data: e.Text})
	}
	for _, child := range e.Children {
		if child != nil {
			node.AppendChild(child.node(origins))
		}
	}
	return node
}
