package ooxml

import (
	"iter"

	"deskstudio/evaldsl/formats/xmlpull"
)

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
			for chosen := range (xmlpull.Cascade{n}).Find("Choice", "Fallback").All("") {
				if !yield(chosen) {
					return
				}
			}
		}
	}
}
