package suggest

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"deskstudio/evaldsl/facts"
)

// quote shows a user's text in a name, on one short line.
func quote(text string) string {
	const longest = 40
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longest {
		runes = append(runes[:longest-1], '…')
	}
	return "“" + string(runes) + "”"
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if word, _, _ := strings.Cut(text, " "); strings.Contains(word, ".") {
		return text // a file's name
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func several(n int, noun string) string {
	return fmt.Sprintf("%d %s", n, either(n == 1, noun, noun+"s"))
}

// listed joins a few phrases, and counts the rest.
func listed(phrases []string) string {
	const most = 3
	if len(phrases) > most+1 {
		phrases = append(slices.Clone(phrases[:most]), fmt.Sprint(len(phrases)-most, " more"))
	}
	if last := len(phrases) - 1; last > 0 {
		return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
	}
	return strings.Join(phrases, "")
}

func spaced(field string) string { return strings.ReplaceAll(field, "_", " ") }

// noun is what one item of a list or map is called.
func noun(field string) string {
	switch {
	case field == "":
		return "item"
	case field == "children":
		return "element"
	case field == "series":
		return field
	case strings.HasSuffix(field, "xes") || strings.HasSuffix(field, "shes"):
		return spaced(strings.TrimSuffix(field, "es"))
	}
	return spaced(strings.TrimSuffix(field, "s"))
}

// shown is a value as a name has it.
func shown(value any) string {
	if text, ok := value.(string); ok {
		return either(isColor(text), text, quote(text))
	}
	if n, ok := value.(float64); ok {
		return strconv.FormatFloat(roundTo(n, 0.01), 'f', -1, 64)
	}
	if items, err := facts.Items(value); err == nil && len(items) > 0 {
		parts := make([]string, len(items))
		for i, item := range items {
			parts[i] = shown(item)
		}
		return listed(parts)
	}
	return fmt.Sprintf("%.40s", facts.Brief(value))
}

// labelOf gives the field that tells an item from others, and its text.
func labelOf(item any) (field, text string) {
	if item == nil {
		return "", ""
	}
	fields := labelFields
	if key := facts.KeyOf(reflect.TypeOf(item)); key != nil {
		fields = append([]string{key.Name}, fields...)
	}
	for _, name := range fields {
		if f := facts.FieldOf(reflect.TypeOf(item), name); f != nil && (f.Incidental || f.Callable()) {
			continue
		}
		if text := textOf(item, name); text != "" && facts.KindOf(item) >= facts.KindMap {
			return name, text
		}
	}
	return "", ""
}

func textOf(item any, field string) string {
	value, _ := facts.Member(context.Background(), item, field) // an absent field has no text
	text, _ := value.(string)
	return text
}

// Subject names a part of a document as a person would: layer “Mist”, paragraph 3 of the header.
func Subject(document any, p facts.Path, file string) string {
	var parts []string
	for i := 0; i < len(p); i++ {
		step := p[i]
		switch {
		case step.Kind == facts.StepField && i+1 < len(p) && p[i+1].Kind != facts.StepField:
			i++
			parts = append(parts, itemName(document, p[:i+1], noun(step.Name)))
		case step.Kind == facts.StepField:
			parts = append(parts, "the "+spaced(step.Name))
		default:
			parts = append(parts, itemName(document, p[:i+1], ""))
		}
	}
	if len(parts) == 0 {
		return path.Base(file)
	}
	if len(parts) > 2 {
		parts = []string{parts[0], parts[len(parts)-1]}
	}
	slices.Reverse(parts)
	return strings.Join(parts, " of ")
}

func itemName(document any, p facts.Path, kind string) string {
	step := p[len(p)-1]
	if step.Kind != facts.StepIndex {
		return strings.TrimSpace(kind + " " + either(kind == "cell", step.Name, quote(step.Name)))
	}
	item, _ := facts.Get(context.Background(), document, p) // without it, the position has to do
	return describeItem(item, either(kind == "", "item", kind), step.Index)
}

func describeItem(item any, kind string, index int) string {
	for _, field := range []string{"tag", "kind", "type"} {
		if own := textOf(item, field); own != "" && facts.KindOf(item) == facts.KindStruct {
			own = either(field == "tag", "<"+own+">", own)
			kind = either(strings.EqualFold(own, kind), kind, strings.ToLower(own)+" "+kind)
			break
		}
	}
	if field, label := labelOf(item); label != "" && !among("type kind tag label", field) {
		return kind + " " + quote(label)
	}
	if index < 0 {
		return kind
	}
	return fmt.Sprint(kind, " ", index+1)
}

// predicate says what a fact now is, to follow its owner's name. The path leads from the owner to the fact.
func predicate(p facts.Path, value any) string {
	var parts []string
	for _, step := range p {
		parts = append(parts, either(step.Kind == facts.StepField, spaced(step.Name), fmt.Sprint(step.Key())))
	}
	what := strings.Join(parts, " ")
	on, isFlag := value.(bool)
	switch {
	case len(p) == 0:
		return either(value == nil, "is empty", "is "+shown(value))
	case lastField(p) == fingerprintField:
		return "is like the reference's"
	case strings.HasPrefix(fmt.Sprint(value), "#") && len(fmt.Sprint(value)) > len("#RRGGBBAA"):
		return "has the reference's " + what
	case isFlag && p[len(p)-1].Kind == facts.StepField:
		return either(on, "is ", "is not ") + what
	case isEmpty(value) && facts.KindOf(value) != facts.KindNumber && !isFlag:
		return "has no " + what
	}
	return "has " + what + " " + shown(value)
}

// replacement gives the words that were replaced, where that is all that happened to a text.
func replacement(before, after any) (old, now string, ok bool) {
	was, _ := before.(string)
	is, _ := after.(string)
	a, b := strings.Fields(was), strings.Fields(is)
	if len(a) != len(b) {
		return "", "", false
	}
	trim := func(word string) string {
		return strings.TrimFunc(strings.TrimSuffix(word, "'s"), unicode.IsPunct)
	}
	for i := range a {
		if a[i] != b[i] {
			old, now = trim(a[i]), trim(b[i])
			break
		}
	}
	return old, now, old != "" && strings.ReplaceAll(was, old, now) == is
}

func isEmpty(value any) bool {
	if _, ok := value.(facts.Table); ok {
		keys, _ := facts.Keys(value)
		return len(keys) == 0
	}
	v := reflect.ValueOf(value)
	return value == nil || v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}
