package model

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

// record is a mapping with known keys, in the order that a new file has them.
type record []field

type field struct {
	key string
	slot
}

func (fields record) slot() slot {
	return slot{write: fields.write, read: func(r *taskReader, at place) {
		for _, entry := range r.entries(at, "keys ("+strings.Join(fields.keys(), ", ")+")") {
			fields.readEntry(r, entry, "key")
		}
	}}
}

func (fields record) keys() []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return keys
}

func (fields record) find(key string) (field, bool) {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
		return fields[i], true
	}
	return field{}, false
}

func (fields record) readEntry(r *taskReader, entry place, noun string) {
	f, ok := fields.find(entry.key.Value)
	switch {
	case !ok:
		r.unknown(entry, noun, entry.key.Value, fields.keys())
	case f.read == nil:
		r.report(entry, f.key+" takes no value", "write it alone: "+f.key)
	default:
		r.read(f.slot, entry)
	}
}

func (fields record) write() *yamledit.Value {
	v := &yamledit.Value{Kind: yaml.MappingNode}
	for _, f := range fields {
		if item := f.write(); item != nil {
			item.Key = f.key
			v.Items = append(v.Items, item)
		}
	}
	return v
}

// choice is one of several kinds: a mapping with the kind as a key, and any of the keys beside.
// A kind whose slot is empty is a bare word.
func choice[K ~string](kind *K, noun string, beside, kinds record) slot {
	read := func(r *taskReader, at place) {
		if at.node.Kind == yaml.ScalarNode && !at.empty() {
			readBareKind(r, at, kind, noun, kinds)
			return
		}
		all, found := slices.Concat(kinds, beside), ""
		problems := len(r.problems)
		for _, entry := range r.entries(at, "a "+noun) {
			if _, isKind := kinds.find(entry.key.Value); isKind && found != "" {
				r.report(entry, "one "+noun+" cannot be both "+found+" and "+entry.key.Value, "keep one, or give each its own dash")
				continue
			} else if isKind {
				found, *kind = entry.key.Value, K(entry.key.Value)
			}
			all.readEntry(r, entry, noun)
		}
		if found == "" && *kind == "" && len(r.problems) == problems {
			r.report(at, "does not say which "+noun+" it is", "use one of: "+strings.Join(kinds.keys(), ", "))
		}
	}
	return slot{read: read, write: func() *yamledit.Value {
		chosen, _ := kinds.find(string(*kind))
		if chosen.write == nil {
			return scalar(string(*kind))
		}
		v := append(record{chosen}, beside...).write()
		v.Items[0].Default = false
		return v
	}}
}

func readBareKind[K ~string](r *taskReader, at place, kind *K, noun string, kinds record) {
	chosen, ok := kinds.find(at.node.Value)
	switch {
	case !ok:
		r.unknown(at, noun, at.node.Value, kinds.keys())
	case chosen.read != nil:
		r.report(at, chosen.key+" needs a value", "write {"+chosen.key+": ...}")
	default:
		*kind = K(chosen.key)
	}
}
