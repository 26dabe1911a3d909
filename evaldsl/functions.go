package evaldsl

//go:generate go test -run TestTheReferenceIsCurrent . -update

import (
	"cmp"
	"slices"
	"sync"

	"deskstudio/evaldsl/helpers"
	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
)

// stateHelpers are the helpers that look at the evidence themselves.
func stateHelpers() []*lang.Function {
	return []*lang.Function{
		{
			Name: "exists", Params: "path", Do: exists, Reads: true,
			Help:    "Whether the file or folder is there.",
			Example: `exists("~/notes.txt") and not exists("~/draft.txt")`,
		},
		{
			Name: "unchanged", Params: "part, except(...)", Do: unchanged, Against: lang.Before,
			Help:    "Whether a document, or a part of one, is as it was at the start. Incidental facts do not count.",
			Example: `unchanged(json("~/settings.json").scale)`,
		},
		{
			Name: "like_reference", Params: "part, except(...)", Do: likeReference, Against: lang.Reference,
			Help:    "Whether a document, or a part of one, is as the reference run left it, within each fact's tolerance. Incidental facts do not count.",
			Example: `like_reference(xlsx("~/orders.xlsx").sheets["Orders"].cells["E1:E11"])`,
		},
		{
			Name: "except", Params: "parts...", Do: except,
			Help:    `The parts that unchanged and like_reference leave out. A key may be "*", or a range of cells.`,
			Example: `unchanged(json("~/settings.json"), except(json("~/settings.json").theme))`,
		},
		{
			Name: "today", Do: func() string { return "" }, Date: true,
			Help:    "The task's date, as text such as 2031-03-04. date(today()) is the same as a time.",
			Example: `today() == "2031-03-04" and date(today()) + duration("24h") == date("2031-03-05")`,
		},
	}
}

var functions = sync.OnceValue(func() []*lang.Function {
	all := slices.Concat(stateHelpers(), referenceHelpers(), helpers.All(), []*lang.Function{untranslatedHelper()})
	for _, r := range readers() {
		all = append(all, readerFunction(r))
	}
	return all
})

// Functions lists the readers and helpers, for help and completion. The caller must not change the list.
func Functions() []*lang.Function { return functions() }

func readerFunction(r *reader.Reader) *lang.Function {
	read := func(call *lang.Call, arg string) (any, error) {
		return call.Host.(*session).read(call.Context, call.Side, r, arg)
	}
	f := &lang.Function{
		Name: r.Name, Params: cmp.Or(r.Param, "path"), Help: r.Help, Example: r.Example,
		Do: read, Returns: r.Type, Reads: true, Document: true,
	}
	if r.Subject == reader.Desktop {
		f.Params, f.Do = "", func(call *lang.Call) (any, error) { return read(call, "") }
	}
	return f
}
