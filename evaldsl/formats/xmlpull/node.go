package xmlpull

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// MaxNodes bounds the elements, attributes and runs of text that one parser turns into trees.
const MaxNodes = 1_000_000

// Node is an element, or a run of text when Name is empty. A nil node has no children, attributes or text,
// so lookups can be chained.
type Node struct {
	Name     string // as written, with its prefix
	Data     string // of a run of text
	Attrs    []Attr
	Parent   *Node
	Children []*Node
}

// Attr is an attribute, named as written.
type Attr struct{ Name, Value string }

// Parse reads a whole document as a tree. It may write to data.
func Parse(data []byte) (*Node, error) {
	p := New(data)
	if !p.Root() {
		return nil, p.Err()
	}
	root := p.Tree()
	return root, p.Err()
}

// Tree reads the element that has just started, to its end. It is nil when the parser fails.
func (p *Parser) Tree() *Node {
	root := p.element(nil)
	for at := root; at != nil; {
		if p.nodes++; p.nodes > MaxNodes {
			p.Fail(fmt.Errorf("its XML has more than %d nodes", MaxNodes))
		}
		switch e := p.next(); e {
		case finished:
			return nil
		case started:
			at.Children = append(at.Children, p.element(at))
			at = at.Children[len(at.Children)-1]
		case ended:
			at, p.nodes = at.Parent, p.nodes-1
		default:
			at.Children = append(at.Children, &Node{Data: string(p.characters(e)), Parent: at})
		}
	}
	return root
}

func (p *Parser) element(parent *Node) *Node {
	n := &Node{Name: string(p.open[len(p.open)-1]), Parent: parent, Attrs: make([]Attr, len(p.attrs))}
	for i, a := range p.attrs {
		n.Attrs[i] = Attr{string(a.name), string(unescape(a.value))}
	}
	p.nodes += len(p.attrs)
	return n
}

func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// Local is the name without its prefix.
func (n *Node) Local() string {
	if n == nil {
		return ""
	}
	return localName(n.Name)
}

// Namespace is the URI that a name's prefix stands for at this element.
func (n *Node) Namespace(name string) string {
	declaration := "xmlns"
	if prefix, _, ok := strings.Cut(name, ":"); ok {
		declaration += ":" + prefix
	}
	for ; n != nil; n = n.Parent {
		for _, a := range n.Attrs {
			if a.Name == declaration {
				return a.Value
			}
		}
	}
	return ""
}

// All lists the child elements with the local name, or all of them for "".
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.Children {
			if child.Name != "" && (name == "" || child.Local() == name) && !yield(child) {
				return
			}
		}
	}
}

// Find follows local names, each to the first such child.
func (n *Node) Find(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	for child := range n.All(path[0]) {
		return child.Find(path[1:]...)
	}
	return nil
}

// Lookup finds an attribute by its name as written, or else by its local name. ":id" asks for one with any prefix.
func (n *Node) Lookup(name string) (value string, found bool) {
	if n == nil {
		return "", false
	}
	for _, a := range n.Attrs {
		if a.Name == name {
			return a.Value, true
		}
		if prefix, rest, ok := strings.Cut(a.Name, ":"); ok && !found && prefix != "xmlns" && rest == strings.TrimPrefix(name, ":") {
			value, found = a.Value, true
		}
	}
	return value, found
}

// Attr is Lookup, with "" for an attribute that is not there.
func (n *Node) Attr(name string) string {
	value, _ := n.Lookup(name)
	return value
}

// Float is an attribute as a number, or 0.
func (n *Node) Float(name string) float64 {
	value, _ := strconv.ParseFloat(n.Attr(name), 64)
	return value
}

// Int is an attribute as a whole number, or 0.
func (n *Node) Int(name string) int {
	value, _ := strconv.Atoi(n.Attr(name))
	return value
}

// Bool reports whether an attribute is true.
func (n *Node) Bool(name string) bool { return True(n.Attr(name)) }

// True reports whether a value spells true, as XML Schema and the Office formats do.
func True(value string) bool { return value == "1" || value == "true" || value == "on" }

// Text is all the text in and below the node.
func (n *Node) Text() string {
	var text strings.Builder
	n.writeText(&text)
	return text.String()
}

func (n *Node) writeText(text *strings.Builder) {
	if n == nil {
		return
	}
	text.WriteString(n.Data)
	for _, child := range n.Children {
		child.writeText(text)
	}
}
