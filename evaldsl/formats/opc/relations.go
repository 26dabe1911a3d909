package opc

import (
	"net/url"
	"path"
	"strings"

	"deskstudio/evaldsl/reader"
)

// Relation links one part to another, or to an address outside the package.
type Relation struct {
	ID       string
	Type     string // the last word of its URI, such as "worksheet", which is the same in strict and transitional files
	Target   string // a part's full name, unless External
	External bool
}

// Relations is the links of one part.
type Relations []Relation

// Relations reads the links of a part, or of the package itself for "".
func (a *Archive) Relations(part string) (Relations, error) {
	dir, file := path.Split(part)
	name := dir + "_rels/" + file + ".rels"
	if !a.Has(name) {
		return nil, nil
	}
	root, err := a.Tree(name)
	var relations Relations
	for n := range root.All("Relationship") {
		r := Relation{ID: n.Attr("Id"), Type: path.Base(n.Attr("Type")), Target: n.Attr("Target"), External: n.Attr("TargetMode") == "External"}
		if !r.External {
			if !strings.HasPrefix(r.Target, "/") {
				r.Target = "/" + dir + r.Target
			}
			r.Target = path.Clean(r.Target)[1:]
			if plain, err := url.PathUnescape(r.Target); err == nil && !a.Has(r.Target) {
				r.Target = plain
			}
		}
		relations = append(relations, r)
	}
	return relations, err
}

// ByID is the link with the id, or the zero Relation.
func (rs Relations) ByID(id string) Relation {
	for _, r := range rs {
		if r.ID == id {
			return r
		}
	}
	return Relation{}
}

// First is the target of the first link of a type, or "".
func (rs Relations) First(kind string) string {
	for _, r := range rs {
		if r.Type == kind {
			return r.Target
		}
	}
	return ""
}

// Main is the name of an Office package's main part, or "".
func (a *Archive) Main() (string, error) {
	relations, err := a.Relations("")
	return relations.First("officeDocument"), err
}

// MainIs is a reader's Detect for packages whose main part is in the folder, such as "xl".
func MainIs(folder string) func(*reader.Input) bool {
	return func(in *reader.Input) bool {
		if !strings.HasPrefix(string(in.Head()), "PK") {
			return false
		}
		a, err := Open(in)
		if err != nil {
			return false
		}
		main, err := a.Main()
		return err == nil && strings.EqualFold(path.Dir(main), folder) && strings.EqualFold(path.Ext(main), ".xml")
	}
}
