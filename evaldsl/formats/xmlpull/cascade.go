package xmlpull

import (
	"slices"
	"strconv"
)

// Cascade is the elements that may set a property, the one that wins first. Any may be nil.
type Cascade []*Node

// In steps into each element, and keeps those that are there.
func (c Cascade) In(path ...string) Cascade {
	var inner Cascade
	for _, n := range c {
		if n = n.Find(path...); n != nil {
			inner = append(inner, n)
		}
	}
	return inner
}

// Find is the first child that has one of the names, which are alternatives.
func (c Cascade) Find(names ...string) *Node {
	for _, n := range c {
		if n == nil {
			continue
		}
		for _, child := range n.Children {
			if slices.Contains(names, child.Local()) {
				return child
			}
		}
	}
	return nil
}

// Attr is the first value of an attribute, under any of its names.
func (c Cascade) Attr(names ...string) string {
	for _, n := range c {
		for _, name := range names {
			if value, ok := n.Lookup(name); ok {
				return value
			}
		}
	}
	return ""
}

// Float is Attr as a number, or 0.
func (c Cascade) Float(names ...string) float64 {
	value, _ := strconv.ParseFloat(c.Attr(names...), 64)
	return value
}

// Forget tells the parser that the trees read so far have been dropped, and no longer count towards MaxNodes.
func (p *Parser) Forget() { p.nodes = 0 }
