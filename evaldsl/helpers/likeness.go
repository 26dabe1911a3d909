package helpers

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/lang"
)

func likenesses() []*lang.Function {
	return []*lang.Function{{
		Name: "likeness", Params: "a, b", Do: likeness, Method: true,
		Help: "How alike two values are, from 0 to 1; also written a.likeness(b). For text it is the share of words in the same order, " +
			"for a sheet, range or table the share of filled cells, and for other parts the share of facts. Images, sound and video have their own measure.",
		Example: `file("~/notes.txt").text.likeness(reference.file("~/notes.txt").text) == 1 and likeness("a b c d", "a b x d") == 0.75`,
	}}
}

func likeness(call *lang.Call, a, b any) (float64, error) {
	if a != nil {
		if own := facts.FieldOf(reflect.TypeOf(a), "likeness"); own != nil {
			value, err := own.Read(call.Context, a, b)
			share, _ := facts.Number(value)
			return share, err
		}
	}
	pair := [...]any{a, b}
	for i := range pair {
		var err error
		if pair[i], err = substance(call.Context, pair[i]); err != nil {
			return 0, &facts.ArgumentError{Index: i, Err: err}
		}
	}
	a, b = pair[0], pair[1]
	switch kind := facts.KindOf(a); {
	case kind != facts.KindOf(b):
		return 0, fmt.Errorf("%s and %s are not of one kind", facts.Brief(a), facts.Brief(b))
	case kind == facts.KindText:
		return textLikeness(call.Context, words(a.(string)), words(b.(string)))
	}
	return sharedFacts(a, b)
}

// substance is what stands for a value in a comparison: a table's rows, and a file's text.
func substance(ctx context.Context, value any) (_ any, err error) {
	if sheet, ok := value.(*spreadsheet.Sheet); ok {
		if value, err = sheet.Range("A:XFD"); err != nil {
			return nil, err
		}
	}
	if facts.KindOf(value) != facts.KindStruct {
		return value, nil
	}
	t := reflect.TypeOf(value)
	if rows := facts.FieldOf(t, "rows"); rows != nil && !rows.Callable() && facts.KindOfType(rows.Type) == facts.KindList {
		return rows.Read(ctx, value)
	}
	if text := facts.FieldOf(t, "text"); text != nil && facts.FieldOf(t, "sha256") != nil {
		return text.Read(ctx, value)
	}
	return value, nil
}

// sharedFacts is the share of the facts that either has on which both agree. An empty cell is not a fact.
func sharedFacts(a, b any) (float64, error) {
	theirs := map[string]any{}
	var same, onlyOurs int
	for side, value := range [...]any{b, a} {
		for fact := range facts.Walk(value, facts.Options{}) {
			if unknown, ok := fact.Value.(facts.Unknown); ok {
				return 0, &facts.ArgumentError{Index: 1 - side, Err: fmt.Errorf("%s", unknown.Reason)}
			}
			address := fact.Path.Address("")
			switch other, both := theirs[address]; {
			case fact.Value == nil:
			case side == 0:
				theirs[address] = fact.Value
			case !both:
				onlyOurs++
			case fact.Alike(fact.Value, other):
				same++
			}
		}
	}
	if all := len(theirs) + onlyOurs; all > 0 {
		return float64(same) / float64(all), nil
	}
	return 1, nil
}

// words splits at spaces. In scripts that are written without them, each character is a word.
func words(text string) (all []string) {
	for field := range strings.FieldsSeq(text) {
		start := 0
		for i, r := range field {
			if r < unicode.MaxLatin1 || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
				continue
			}
			if i > start {
				all = append(all, field[start:i])
			}
			start = i + len(string(r))
			all = append(all, field[i:start])
		}
		if start < len(field) {
			all = append(all, field[start:])
		}
	}
	return all
}

// maxEdits bounds the words by which two texts may differ. The work grows with its square.
const maxEdits = 40_000

// textLikeness is twice the longest common subsequence over both lengths, by Myers's algorithm.
func textLikeness(ctx context.Context, a, b []string) (float64, error) {
	total := len(a) + len(b)
	if total == 0 {
		return 1, nil
	}
	most := min(total, maxEdits)
	furthest, middle := make([]int, 2*most+3), most+1
	for edits := 0; edits <= most && ctx.Err() == nil; edits++ {
		for k := -edits; k <= edits; k += 2 {
			x := furthest[middle+k-1] + 1
			if k == -edits || k != edits && x <= furthest[middle+k+1] {
				x = furthest[middle+k+1]
			}
			for x < len(a) && x-k < len(b) && a[x] == b[x-k] {
				x++
			}
			if furthest[middle+k] = x; x >= len(a) && x-k >= len(b) {
				return float64(total-edits) / float64(total), nil
			}
		}
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	return 0, fmt.Errorf("the texts are past the limit: they differ by more than %d words", maxEdits)
}
