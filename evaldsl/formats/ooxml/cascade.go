package ooxml

import (
	"iter"
	"slices"
	"strconv"

	"deskstudio/evaldsl/formats/xmlpull"
)

// Cascade is the elements that may set a property, the one that wins first. Any may be nil.
type Cascade []*xmlpull.Node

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
func (c Cascade) Find(names ...string) *xmlpull.Node {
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

// Children lists the child elements, with the preferred alternative in place of each choice between several.
func Children(parent *xmlpull.Node) iter.Seq[*xmlpull.Node] {
	return func(yield func(*xmlpull.Node) bool) {
		for n := range parent.All("") {
			if n.Local() != "AlternateContent" {
				if !yield(n) {
					return
				}
				continue
			}
			for chosen := range (Cascade{n}).Find("Choice", "Fallback").All("") {
				if !yield(chosen) {
					return
				}
			}
		}
	}
}
