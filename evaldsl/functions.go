package evaldsl

import (
	"cmp"
	"errors"
	"math"
	"sync"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/lang"
	"deskstudio/evaldsl/reader"
)

func helpers() []*lang.Function {
	return []*lang.Function{
		{
			Name: "exists", Params: "path", Do: exists, Reads: true,
			Help:    "Whether the file or folder is there.",
			Example: `exists("~/notes.txt") and not exists("~/draft.txt")`,
		},
		{
			Name: "near", Params: "a, b, tolerance", Do: near,
			Help:    "Whether two numbers differ by no more than the tolerance.",
			Example: `near(json("~/settings.json").scale, 1.3, 0.05)`,
		},
		{
			Name: "unchanged", Params: "part, except(...)", Do: unchanged,
			Help:    "Whether a document, or a part of one, is as it was at the start. Incidental facts do not count.",
			Example: `unchanged(json("~/settings.json").scale)`,
		},
		{
			Name: "except", Params: "parts...", Do: except,
			Help:    `The parts that unchanged leaves out. A key may be "*", or a range of cells.`,
			Example: `unchanged(json("~/settings.json"), except(json("~/settings.json").theme))`,
		},
	}
}

var functions = sync.OnceValue(func() []*lang.Function {
	all := helpers()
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

func near(a, b, tolerance float64) (bool, error) {
	if tolerance < 0 {
		return false, errors.New("the tolerance is negative")
	}
	return math.Abs(a-b) <= tolerance || facts.SameNumber(min(a, b)+tolerance, max(a, b)), nil
}
