package model

import (
	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

// slot ties a variable to its spelling in task.yaml, in both directions.
type slot struct {
	read  func(r *taskReader, at place)
	write func() *yamledit.Value // nil leaves the key out
}

// styled changes what s writes.
func styled(s slot, change func(*yamledit.Value)) slot {
	return slot{read: s.read, write: func() *yamledit.Value {
		v := s.write()
		change(v)
		return v
	}}
}

// flow prefers brackets on one line.
func flow(s slot) slot { return styled(s, func(v *yamledit.Value) { v.Style = yaml.FlowStyle }) }

// defaultIf writes the key only into a file that has it already.
func defaultIf(isDefault bool, s slot) slot {
	return styled(s, func(v *yamledit.Value) { v.Default = isDefault })
}

// absentIf takes the key out of the file.
func absentIf(absent bool, s slot) slot {
	if absent {
		s.write = func() *yamledit.Value { return nil }
	}
	return s
}

// shortIf is a value that is either a scalar or a mapping.
func shortIf(isShort bool, short slot, long record) slot {
	full := flow(long.slot())
	either := slot{write: full.write, read: func(r *taskReader, at place) {
		if at.node.Kind == yaml.MappingNode {
			full.read(r, at)
		} else {
			short.read(r, at)
		}
	}}
	if isShort {
		either.write = short.write
	}
	return either
}

// list is a sequence, which is left out while it is empty.
func list[T any](items *[]T, item func(*T) slot) slot {
	read := func(r *taskReader, at place) {
		if at.empty() || !r.expect(at, yaml.SequenceNode, "a list") {
			return
		}
		for i := range at.node.Content {
			var value T
			r.read(item(&value), at.item(i))
			*items = append(*items, value)
		}
	}
	return slot{read: read, write: func() *yamledit.Value {
		v := &yamledit.Value{Kind: yaml.SequenceNode, Default: len(*items) == 0}
		for _, value := range *items {
			v.Items = append(v.Items, item(&value).write())
		}
		return v
	}}
}

// bindings is a mapping from the author's own names to expressions, in order.
func bindings(all *[]Binding) slot {
	read := func(r *taskReader, at place) {
		for _, entry := range r.entries(at, "names with expressions") {
			binding := Binding{Name: entry.key.Value}
			r.read(prose(&binding.Expr), entry)
			*all = append(*all, binding)
		}
	}
	return slot{read: read, write: func() *yamledit.Value {
		var fields record
		for _, binding := range *all {
			fields = append(fields, field{binding.Name, prose(&binding.Expr)})
		}
		v := fields.write()
		v.Ordered, v.Default = true, len(*all) == 0
		return v
	}}
}
