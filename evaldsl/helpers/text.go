package helpers

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

const maxPieces = 1_000_000

func texts() []*lang.Function {
	return []*lang.Function{
		{
			Name: "lines", Params: "text", Do: lines,
			Help:    "The lines of a text, without their ends, which may be LF or CRLF. Empty lines at the end are left out.",
			Example: `lines("api\r\nbilling\n") == ["api", "billing"]`,
		},
		{
			Name: "extract", Params: "text, pattern", Do: extract,
			Help:    "Every match of a regular expression, or of its first group if it has one.",
			Example: `extract("port=22 port=80", "port=([0-9]+)") == ["22", "80"]`,
		},
		{
			Name: "includes", Params: "whole, part", Do: includes,
			Help:    "Whether a map or a document has every key of part with the same value, at any depth. Lists must be equal.",
			Example: `includes({theme: "dark", font: {size: 12, bold: true}}, {font: {size: 12}})`,
		},
	}
}

var errPieces = fmt.Errorf("there are more than %d", maxPieces)

func lines(text string) ([]string, error) {
	if strings.Count(text, "\n") > maxPieces {
		return nil, errPieces
	}
	found := []string{}
	for line := range strings.Lines(strings.TrimRight(text, "\r\n")) {
		found = append(found, strings.TrimRight(line, "\r\n"))
	}
	return found, nil
}

func extract(text, pattern string) ([]string, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, fault.Undecided(err)
	}
	found := []string{}
	for _, match := range compiled.FindAllStringSubmatch(text, maxPieces+1) {
		found = append(found, match[min(1, len(match)-1)])
	}
	if len(found) > maxPieces {
		return nil, errPieces
	}
	return found, nil
}

func includes(call *lang.Call, whole any, part map[string]any) (bool, error) {
	return includesAt(call, "", whole, part)
}

func includesAt(call *lang.Call, at string, whole any, part map[string]any) (bool, error) {
	if kind := facts.KindOf(whole); kind != facts.KindMap && kind != facts.KindStruct {
		call.Note("whole"+at, "is "+facts.Brief(whole))
		return false, nil
	}
	for _, key := range slices.Sorted(maps.Keys(part)) {
		address := fmt.Sprintf("%s[%q]", at, key)
		value, err := facts.Member(call.Context, whole, key)
		if missing := new(*facts.Missing); errors.As(err, missing) {
			call.Note("whole"+at, err.Error())
			return false, nil
		} else if err != nil {
			return false, err
		}
		if inner, ok := part[key].(map[string]any); ok {
			if has, err := includesAt(call, address, value, inner); !has {
				return false, err
			}
		} else if !facts.Equal(value, part[key]) {
			call.Mismatch("whole"+address, facts.Brief(part[key]), facts.Brief(value))
			return false, nil
		}
	}
	return true, nil
}
