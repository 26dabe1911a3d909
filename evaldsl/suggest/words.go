package suggest

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// words is an instruction, for asking what it mentions.
type words struct {
	written    string
	whole      string // in lower case
	prose      string // the same without its paths
	quantities []quantity
	known      map[string]bool // answers of has
}

// quantity is a number of the instruction, with its unit and any bound that it sets.
type quantity struct {
	value  float64
	unit   string
	bound  string // ">=", "<=" or ""
	around string // the words before and after it
}

func readWords(instruction string) *words {
	if instruction == NoInstruction {
		instruction = ""
	}
	w := &words{written: instruction, whole: strings.ToLower(instruction), known: map[string]bool{}}
	w.prose = regexp.MustCompile(`(^|\s)~?/\S+`).ReplaceAllString(w.whole, " ")
	w.prose = strings.NewReplacer("in place", "", "−", "-").Replace(w.prose)
	numbers := regexp.MustCompile(`(at least|no less than|at most|no more than|up to)? ?(?:^|[^\w#.])(-?\d+(?:,\d{3})*(?:\.\d+)?) ?` +
		`(%|°|[a-z]+)?( (?:or )?(?:more|higher|above|better|greater|less|lower|below|fewer)\b)?`)
	for _, at := range numbers.FindAllStringSubmatchIndex(w.prose, -1) {
		part := func(i int) string { return w.prose[max(at[2*i], 0):max(at[2*i+1], 0)] }
		value, _ := strconv.ParseFloat(strings.ReplaceAll(part(2), ",", ""), 64) // the pattern matched a number
		q := quantity{value: value, unit: part(3), around: w.prose[max(at[4]-40, 0):min(at[5]+20, len(w.prose))]}
		tail := part(3) + part(4)
		switch {
		case part(1) == "at least" || part(1) == "no less than":
			q.bound = ">="
		case part(1) != "":
			q.bound = "<="
		case part(4) != "" && slices.Contains(strings.Fields(tail), "or"):
			q.bound = either(among("less lower below fewer", tail[strings.LastIndexByte(tail, ' ')+1:]), "<=", ">=")
		}
		w.quantities = append(w.quantities, q)
	}
	return w
}

func (w *words) empty() bool { return strings.TrimSpace(w.whole) == "" }

// occurs finds a phrase as whole words, followed by one of the endings.
func occurs(text, phrase string, endings ...string) bool {
	joins := func(r rune) bool { return r < 0x2e80 && (unicode.IsLetter(r) || unicode.IsDigit(r)) } // later scripts have no spaces
	first, _ := utf8.DecodeRuneInString(phrase)
	for from := 0; phrase != ""; {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			break
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from+i])
		rest := text[from+i+len(phrase):]
		if end := strings.IndexFunc(rest, func(r rune) bool { return !joins(r) }); end >= 0 {
			rest = rest[:end]
		}
		if (!joins(before) || !joins(first)) && (rest == "" || slices.Contains(endings, rest)) {
			return true
		}
		from += i + 1
	}
	return false
}

func inflected(text, phrase string) bool {
	return occurs(text, phrase, "s", "es", "d", "ed", "ing", "ting", "al", "ally")
}

// has reports whether the instruction uses any of these words, in any form.
func (w *words) has(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		found, asked := w.known[phrase]
		if !asked {
			found = inflected(w.prose, phrase)
			w.known[phrase] = found
		}
		return found
	})
}

// says reports whether the instruction holds this very text.
func (w *words) says(text string) bool {
	return len(text) <= len(w.prose) && occurs(w.prose, strings.ToLower(strings.TrimSpace(text)))
}

func spellingsOf(field string) []string {
	spaced := strings.ReplaceAll(field, "_", " ")
	return append(strings.Split(synonyms(field), ","), spaced, strings.TrimSuffix(spaced, "s"))
}

// names reports whether the instruction speaks of a field.
func (w *words) names(field string) bool { return w.has(spellingsOf(field)...) }

// denies reports whether the instruction speaks of a field as something that is not to be there.
func (w *words) denies(field string) bool {
	for _, part := range strings.FieldsFunc(w.prose, func(r rune) bool { return strings.ContainsRune(",;:.", r) }) {
		in := func(phrase string) bool { return inflected(part, phrase) }
		if slices.ContainsFunc(negationWords, in) && slices.ContainsFunc(spellingsOf(field), in) {
			return true
		}
	}
	return false
}

func (w *words) namesFile(file string) bool { return occurs(w.whole, strings.ToLower(path.Base(file))) }

func (w *words) namesHiddenFolder(file string) bool {
	dir := path.Dir(file)
	return strings.Contains(dir, "/.") && strings.Contains(w.whole, strings.ToLower(strings.TrimPrefix(dir, model.Home+"/")))
}

// factors turn a quantity into the units that documents use: points, pixels, millimetres, shares and so on.
func factors(unit string) []float64 {
	inches := map[string]float64{"in": 1, "inch": 1, "inches": 1, "cm": 1 / 2.54, "mm": 1 / 25.4, "pt": 1.0 / 72}
	switch length, ok := inches[unit]; {
	case ok:
		return []float64{1, length * 72, length * 96, length * 25.4}
	case unit == "%" || unit == "percent":
		return []float64{1, 0.01}
	case unit == "khz":
		return []float64{1, 1000}
	case unit == "ms":
		return []float64{1, 0.001}
	case unit == "°" || strings.HasPrefix(unit, "deg"):
		return []float64{1, -1, math.Pi / 180}
	}
	return []float64{1}
}

// gives reports whether the instruction holds a value, in whichever unit.
func (w *words) gives(value any, tolerance float64) bool {
	if text, ok := value.(string); ok {
		return w.says(text) || isColor(text) && w.says(text[1:])
	}
	n, ok := facts.Number(value)
	return ok && slices.ContainsFunc(w.quantities, func(q quantity) bool {
		return slices.ContainsFunc(factors(q.unit), func(f float64) bool {
			return math.Abs(q.value*f-n) <= max(either(f == 1, 0, tolerance), math.Abs(n)*0.002)
		})
	})
}

// bound is a limit that the instruction sets on a field, and that the value keeps.
func (w *words) bound(field string, value float64) (quantity, bool) {
	for _, q := range w.quantities {
		near := slices.ContainsFunc(spellingsOf(field), func(phrase string) bool { return inflected(q.around, phrase) })
		if near && len(factors(q.unit)) == 1 && (q.bound == ">=" && value >= q.value || q.bound == "<=" && value <= q.value) {
			return q, true
		}
	}
	return quantity{}, false
}

// namesAny reports whether the instruction speaks of a field that the atom changes.
func (w *words) namesAny(a *atom) bool {
	return anyEdit(a, func(e Edit) bool { return w.names(lastField(e.Path)) })
}

// givesValueOf reports whether the instruction holds a word that the atom writes.
func (w *words) givesValueOf(a *atom) bool {
	return anyEdit(a, func(e Edit) bool { text, _ := e.After.(string); return len(text) > 3 && w.says(text) })
}

func anyEdit(a *atom, test func(Edit) bool) bool {
	return slices.ContainsFunc(a.clauses, func(c clause) bool { return slices.ContainsFunc(c.edits, test) })
}

func isColor(text string) bool { return len(text) == len("#RRGGBB") && text[0] == '#' }
