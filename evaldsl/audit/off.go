package audit

import (
	"encoding/hex"
	"math"
	"reflect"
	"strings"

	"deskstudio/evaldsl/facts"
)

// offValues gives wrong values that are near the right one, and clearly outside its tolerance.
func offValues(value any, t facts.Traits, given any) []any {
	if given != nil {
		return []any{given}
	}
	switch v := value.(type) {
	case bool:
		return []any{!v}
	case int:
		return []any{v + int(math.Ceil(step(float64(v), t.Tolerance)))}
	case float64:
		return []any{v + step(v, t.Tolerance)}
	case string:
		return offTexts(v)
	}
	if items, err := facts.Items(value); err == nil && len(items) > 0 && facts.KindOf(items[0]) < facts.KindList {
		for _, off := range offValues(items[0], t, nil) {
			if edited, err := facts.With(value, facts.Path{{Kind: facts.StepIndex}}, off); err == nil && reflect.TypeOf(edited) == reflect.TypeOf(value) {
				return []any{edited}
			}
		}
	}
	return nil
}

func step(n, tolerance float64) float64 {
	least := 1.0
	if n != math.Trunc(n) || tolerance > 0 && tolerance < 0.1 {
		least = 0.1
	}
	return max(math.Abs(n)/10, 3*tolerance, least)
}

func offTexts(text string) []any {
	digits, marked := strings.CutPrefix(text, "#")
	channels, err := hex.DecodeString(digits)
	if !marked || err != nil || len(channels) < 3 {
		return []any{text + "x"}
	}
	spell := func(channels []byte) string { return "#" + strings.ToUpper(hex.EncodeToString(channels)) }
	blank := spell(make([]byte, len(channels)))
	for i := range channels {
		if len(channels) > 3 || i == 1 {
			channels[i] += 0x80
		}
	}
	switch {
	case len(channels) == 3 && channels[0] == channels[2]: // a grey stays one unless another channel moves too
		channels[2] += 0x80
	case len(channels) > 3 && blank != text: // a fingerprint: silence, or a blank picture
		return []any{blank, spell(channels)}
	}
	return []any{spell(channels)}
}
