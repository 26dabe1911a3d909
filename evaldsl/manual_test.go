package evaldsl_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/assist"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/lang"
)

var update = flag.Bool("update", false, "write docs/reference.md")

func TestTheReferenceIsCurrent(t *testing.T) {
	const page = "../docs/reference.md"
	want := reference()
	if *update {
		require.NoError(t, os.WriteFile(page, []byte(want), 0o644))
	}
	got, err := os.ReadFile(page)
	require.NoError(t, err)
	require.True(t, string(got) == want, "docs/reference.md is out of date: run go generate ./evaldsl") //nolint:testifylint // a diff would be the whole page
}

// manual is the reference as it is being written.
type manual struct {
	strings.Builder
	types map[string]reflect.Type // all that have been named
}

func reference() string {
	m := &manual{types: map[string]reflect.Type{}}
	m.WriteString(`# Language reference

Written from the code by ` + "`go generate ./evaldsl`" + `; the tests run each example. [checks.md](checks.md) has the rules of the language.

[Readers](#readers) · [Helpers](#helpers) · [From expr](#from-expr) · [Documents](#documents)
`)
	all := slices.SortedFunc(slices.Values(evaldsl.Functions()), func(a, b *lang.Function) int { return strings.Compare(a.Name, b.Name) })
	m.functions("Readers", slices.DeleteFunc(slices.Clone(all), func(f *lang.Function) bool { return !f.Document }))
	m.functions("Helpers", slices.DeleteFunc(all, func(f *lang.Function) bool { return f.Document }))
	m.functions("From expr", lang.BuiltinHelp())
	m.WriteString(`
## Documents

Comparisons leave out a field that is *incidental* or *computed*, and take numbers and colour channels within its ± as equal.
A list whose items have a *key* is indexed by it too.
`)
	written := map[string]string{}
	for len(written) < len(m.types) {
		for name, typ := range maps.Clone(m.types) {
			if written[name] == "" {
				written[name] = m.fields(name, typ)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written)) {
		m.WriteString(written[name])
	}
	return m.String()
}

func tableRow(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.NewReplacer("|", `\|`, "\n", " ").Replace(cell)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func prose(help string) string { return strings.NewReplacer("<", `\<`, "*", `\*`).Replace(help) }

func (m *manual) functions(heading string, list []*lang.Function) {
	fmt.Fprintf(m, "\n## %s\n\n| Function | Meaning | Example |\n|---|---|---|\n", heading)
	for _, f := range list {
		help := prose(f.Help)
		if f.Document {
			help += " Gives " + m.typeName(f.Result()) + "."
		}
		m.WriteString(tableRow("`"+f.Name+"("+f.Params+")`", help, "`` "+f.Example+" ``"))
	}
}

func (m *manual) typeName(typ reflect.Type) string {
	switch kind := facts.KindOfType(typ); {
	case kind == facts.KindStruct:
		name := facts.Shown(typ).Elem().String()
		m.types[name] = facts.Shown(typ)
		return fmt.Sprintf("[%s](#%s)", name, strings.ToLower(strings.ReplaceAll(name, ".", "")))
	case kind >= facts.KindList && facts.KindOfType(facts.ElemOf(typ)) != facts.KindAny:
		return facts.TypeName(typ) + " of " + strings.TrimPrefix(m.typeName(facts.ElemOf(typ)), "a ")
	}
	return facts.TypeName(typ)
}

func (m *manual) fields(name string, typ reflect.Type) string {
	table := "\n### " + name + "\n\n| Field | Type | Meaning |\n|---|---|---|\n"
	for _, f := range facts.Fields(typ) {
		head, help := f.Name, prose(f.Help)
		if f.Callable() {
			head += "(" + assist.ParamsOf(f) + ")"
		}
		switch {
		case f.Key:
			help += " *Key.*"
		case f.Incidental:
			help += " *Incidental.*"
		case f.Derived && !f.Callable():
			help += " *Computed.*"
		}
		if f.Tolerance > 0 {
			help += " ±" + facts.NumberText(f.Tolerance)
		}
		table += tableRow("`"+head+"`", m.typeName(f.Type), help)
	}
	return table
}
