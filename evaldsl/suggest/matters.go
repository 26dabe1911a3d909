package suggest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// wants decides whether a fact of something new is part of the outcome, or only of how the reference went about it.
func (n *description) wants(fact facts.Fact) bool {
	role, field := roleOf(fact.Path)
	if outer, name := roleOf(n.base); outer == roleLook && n.base[len(n.base)-1].Kind == facts.StepField {
		role, field = outer, name
	}
	w, own := n.words, lastField(fact.Path)
	if full := slices.Concat(n.base, fact.Path); role == roleIdentity && among(catalogueLists, lastField(full[:len(full)-1])) {
		role = roleContent
	}
	saidKey := func(s facts.Step) bool { return s.Kind == facts.StepKey && w.says(spaced(s.Name)) }
	if own == "sha256" && n.known(fact.Value) || field == "nodes" && !fact.Incidental && slices.ContainsFunc(fact.Path, saidKey) {
		return true
	}
	_, isNumber := facts.Number(fact.Value)
	// A zero is a value where it is a coordinate or a share, and otherwise the lack of something.
	counts := isNumber && fact.Field != nil && !fact.Field.Sparse && (role != roleContent || !among(pageReaders, n.Source.Reader))
	switch blank := isEmpty(fact.Value) && !counts; {
	case fact.Field == nil || len(fact.Path) == 0 || fact.Path[len(fact.Path)-1].Kind == facts.StepKey && (role == roleContent || field == "style") && !fact.Incidental:
		return true // plain data, in which all is content
	case blank:
		lacks := len(n.base) == 0 && len(fact.Path) == 1 && role == roleContent && !fact.Incidental && own == "audio_codec"
		return lacks || fact.Path[len(fact.Path)-1].Kind == facts.StepField && w.denies(own)
	case fact.Incidental:
		return w.asksFor(own, fact) || role == roleIdentity && n.givesName(fact.Value)
	}
	switch role {
	case roleIdentity:
		return n.givesName(fact.Value)
	case rolePlace, roleSize:
		return n.wantsGeometry(fact, role)
	case roleLook:
		return n.whole || w.wantsLook(fact, field, len(n.base) > 0)
	default:
		return true
	}
}

func (d *drafter) known(hash any) bool {
	text, _ := hash.(string)
	return d.holderOf(model.Hash(text)) != ""
}

// givesName reports whether the instruction chooses a name, as against using the word that an app also names things by.
func (d *drafter) givesName(value any) bool {
	name, _ := value.(string)
	w, lower := d.words, strings.ToLower(name)
	if !w.says(name) {
		return false
	}
	parts := strings.Split(w.prose, lower)
	return slices.ContainsFunc(parts[:len(parts)-1], func(before string) bool {
		near := before[max(len(before)-30, 0):]
		return strings.HasSuffix(near, `"`) || strings.HasSuffix(near, "“") || strings.HasSuffix(near, "'") ||
			slices.ContainsFunc(namingWords, func(word string) bool { return inflected(near, word) })
	})
}

// asksFor reports whether the instruction names a field and gives its value.
func (w *words) asksFor(field string, fact facts.Fact) bool {
	n, isNumber := facts.Number(fact.Value)
	_, bounded := w.bound(field, n)
	text, _ := fact.Value.(string)
	return w.names(field) && (w.gives(fact.Value, max(fact.Tolerance, 0.5)) || isNumber && bounded || fact.Value == true || len(text) == 1)
}

func (n *description) wantsGeometry(fact facts.Fact, role role) bool {
	w := n.words
	given := !isEmpty(fact.Value) && n.document.words.gives(fact.Value, fact.Tolerance)
	switch {
	case len(n.base) == 0 && len(fact.Path) == 1: // the size of the whole picture or page
		return true
	case given && (role == rolePlace || w.has(geometryWords...)):
		return true
	case role == roleSize && w.has(proportionWords...):
		return true
	case w.has(anywhereWords...):
		return false
	case among(pageReaders, n.Source.Reader):
		return w.has("duplicate", "group") || w.has(alignedWords...) && w.has("slide", "page") && textOf(n.value, "text") == "" && len(n.base) > 2
	}
	return w.empty() || textOf(n.value, "text") == "" || w.has(geometryWords...)
}

// wantsLook decides on formatting. Only a part of a document, not a whole file, can be a copy of something.
func (w *words) wantsLook(fact facts.Fact, field string, isPart bool) bool {
	text, _ := fact.Value.(string)
	_, isNumber := facts.Number(fact.Value)
	switch {
	case w.empty():
		return fact.Field.Sparse
	case isPart && w.has(sameLookWords...):
		return true
	case isColor(text):
		return w.gives(text, 0) || w.namesColor(colorName(text)) || w.has("rgb") && w.names(field)
	case isNumber:
		return w.names(field) && (fact.Field.Sparse || field == "color" || w.asksFor(field, fact) || w.has("same", "keep"))
	case among("font style tags", field):
		return w.says(text)
	}
	return w.names(field) || field == "number_format" && w.says(text) || len(text) > len("right") && w.says(text)
}

// ordered reports whether anybody sees the order of a list.
func ordered(field string, list any) bool {
	if among(sequenceLists, field) || among(setLists, field) {
		return among(sequenceLists, field)
	}
	return !slices.ContainsFunc(facts.Fields(facts.ElemOf(reflect.TypeOf(list))), func(f *facts.Field) bool {
		return among("x y location box bounds", f.Name)
	})
}

// asideFor gives the reason, if there is one, not to draft a change to a fact that was there before.
func (f *document) asideFor(c facts.Change) string {
	role, field := roleOf(c.Path[len(ownerOf(c.Path)):])
	fact := facts.Fact{Value: c.After, Traits: c.Traits}
	w := f.words
	switch asked := w.names(field) || w.gives(c.After, c.Tolerance); {
	case c.Incidental:
		return either(w.asksFor(lastField(c.Path), fact) || role == roleIdentity && f.givesName(c.After), "", asideIncidental)
	case f.volatile[c.Path.Earlier().Address("")] && !asked && role != rolePlace && role != roleSize && role != roleLook:
		return asideVolatile
	case w.empty():
		return ""
	case among("widths heights", field):
		return either(w.names(field), "", asideUnasked)
	case (role == rolePlace || role == roleSize) && !asked && !w.has(geometryWords...) && len(w.quantities) == 0:
		return asideUnasked
	case role == roleIdentity && c.Field != nil && c.Field.Key && !asked && strings.ContainsAny(fmt.Sprint(c.After), "0123456789"):
		return asideUnasked
	}
	if stock := slices.IndexFunc(c.Path, func(s facts.Step) bool { return s.Kind == facts.StepField && among(stockLists, s.Name) }); stock >= 0 {
		named := stock+1 < len(c.Path) && w.says(c.Path[stock+1].Name) && w.names(c.Path[stock].Name)
		return either(named, "", asideUnasked)
	}
	return ""
}

func lengthOf(container any) int {
	if facts.KindOf(container) == facts.KindList {
		return reflect.ValueOf(container).Len()
	}
	keys, _ := facts.Keys(container)
	return len(keys)
}
