// Package xml reads any XML as elements, which XPath can search. It imports facts, fault, xmlpull and reader.
package xml

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

const maxBytes = 32 << 20

// Node is an element.
type Node struct {
	Tag      string            `expr:"tag" help:"Its name as written, with any prefix."`
	Attrs    map[string]string `expr:"attrs" fact:"sparse" help:"The attributes, by their names as written."`
	Text     string            `expr:"text" fact:"sparse" help:"The text directly in it, without the space around."`
	Children []*Node           `expr:"children" fact:"sparse" help:"The elements directly in it."`
	_        facts.Method      `expr:"select" help:"The elements that an XPath 1.0 expression finds from here. Names are as written; / is above this element."`
	_        facts.Method      `expr:"xpath" help:"The value of an XPath 1.0 expression: a number, text, true or false, or the texts of the nodes that it finds."`

	runs []string // the text before each child, and after the last
}

// Reader is xml(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "xml", Format: "XML", Extensions: []string{".xml"},
		Help:    "The root element of any XML file. Comments, indentation and the order of attributes do not matter.",
		Example: `xml("~/ports.xml").xpath("//port[@open='yes']/name") == ["Oban"]`,
	}, func(in *reader.Input) (*Node, error) {
		if in.Entry.Size > maxBytes {
			return nil, fmt.Errorf("is past the limit of %d MB for XML", maxBytes>>20)
		}
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		root, err := xmlpull.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("cannot be read: %w", err)
		}
		return convert(root), nil
	})
}

func convert(source *xmlpull.Node) *Node {
	n := &Node{Tag: source.Name}
	if len(source.Attrs) > 0 {
		n.Attrs = make(map[string]string, len(source.Attrs))
	}
	for _, a := range source.Attrs {
		n.Attrs[a.Name] = a.Value
	}
	var run strings.Builder
	for _, child := range source.Children {
		if child.Name == "" {
			run.WriteString(child.Data)
			continue
		}
		n.Children, n.runs = append(n.Children, convert(child)), append(n.runs, run.String())
		run.Reset()
	}
	n.runs = append(n.runs, run.String())
	n.Text = n.written()
	return n
}

func (n *Node) written() string { return strings.TrimSpace(strings.Join(n.runs, "")) }

// tree is built for each search, so that a search follows edits.
func (n *Node) tree(origins map[*xmlquery.Node]*Node) *xmlquery.Node {
	node := &xmlquery.Node{Type: xmlquery.ElementNode, Data: n.Tag}
	if prefix, local, ok := strings.Cut(n.Tag, ":"); ok {
		node.Prefix, node.Data = prefix, local
	}
	origins[node] = n
	for _, name := range slices.Sorted(maps.Keys(n.Attrs)) {
		xmlquery.AddAttr(node, name, n.Attrs[name])
	}
	runs := n.runs
	if len(n.Children) == 0 || len(runs) != len(n.Children)+1 || n.Text != n.written() || n.Text == "" {
		runs = []string{n.Text}
	}
	for i := range len(n.Children) + 1 {
		if i < len(runs) && runs[i] != "" {
			xmlquery.AddChild(node, &xmlquery.Node{Type: xmlquery.TextNode, Data: runs[i]})
		}
		if i < len(n.Children) {
			xmlquery.AddChild(node, n.Children[i].tree(origins))
		}
	}
	return node
}

// search gives the expression's value, or calls found for each node in it.
func (n *Node) search(expression string, found func(*xmlquery.NodeNavigator, *Node)) (value any, err error) {
	defer func() { // the library reports an argument of the wrong type so
		if cause := recover(); cause != nil {
			err = fault.Undecided(fmt.Errorf("%q cannot be evaluated: %v", expression, cause))
		}
	}()
	compiled, err := xpath.Compile(expression)
	if err != nil {
		return nil, fault.Undecided(fmt.Errorf("%q is not an XPath expression: %w", expression, err))
	}
	origins := map[*xmlquery.Node]*Node{}
	document := &xmlquery.Node{Type: xmlquery.DocumentNode}
	xmlquery.AddChild(document, n.tree(origins))
	start := xmlquery.CreateXPathNavigator(document)
	start.MoveToChild()
	value = compiled.Evaluate(start)
	nodes, ok := value.(*xpath.NodeIterator)
	if !ok {
		return value, nil
	}
	for nodes.MoveNext() {
		at := nodes.Current().(*xmlquery.NodeNavigator)
		found(at, origins[at.Current()])
	}
	return nil, nil
}

// Select lists the elements that the expression finds.
func (n *Node) Select(expression string) ([]*Node, error) {
	elements, others := []*Node{}, false
	value, err := n.search(expression, func(at *xmlquery.NodeNavigator, element *Node) {
		elements, others = append(elements, element), others || at.NodeType() != xpath.ElementNode
	})
	if value != nil || others {
		return nil, fault.Undecided(fmt.Errorf("%q does not give elements; use xpath for it", expression))
	}
	return elements, err
}

// XPath gives the expression's value.
func (n *Node) XPath(expression string) (any, error) {
	texts := []any{}
	value, err := n.search(expression, func(at *xmlquery.NodeNavigator, _ *Node) { texts = append(texts, at.Value()) })
	if value != nil || err != nil {
		return value, err
	}
	return texts, nil
}
