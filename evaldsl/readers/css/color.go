package css

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	token "github.com/tdewolff/parse/v2/css"
	"golang.org/x/image/colornames"
)

var laterNames = map[string]string{"transparent": "#00000000", "rebeccapurple": "#663399"}

// color spells the colour with which words begin, and says how many of them it takes: none if there is no colour.
func color(words []word) (hex string, length int) {
	text := strings.ToLower(words[0].text)
	switch words[0].kind {
	case token.IdentToken:
		if c, ok := colornames.Map[text]; ok {
			return spell(float64(c.R), float64(c.G), float64(c.B), 1), 1
		} else if hex := laterNames[text]; hex != "" {
			return hex, 1
		}
	case token.HashToken:
		digits := strings.ToUpper(text[1:])
		if len(digits) == 3 || len(digits) == 4 {
			var doubled []byte
			for _, digit := range []byte(digits) {
				doubled = append(doubled, digit, digit)
			}
			digits = string(doubled)
		}
		if (len(digits) == 6 || len(digits) == 8) && strings.Trim(digits, "0123456789ABCDEF") == "" {
			return "#" + digits[:6] + strings.TrimSuffix(digits[6:], "FF"), 1
		}
	case token.FunctionToken:
		if slices.Contains([]string{"rgb(", "rgba(", "hsl(", "hsla("}, text) {
			return mixed(text[0] == 'h', words)
		}
	}
	return "", 0
}

// mixed reads rgb() or hsl() whose arguments are all plain numbers.
func mixed(hsl bool, words []word) (hex string, length int) {
	full := [4]float64{255, 255, 255, 1}
	if hsl {
		full = [4]float64{360, 100, 100, 1}
	}
	parts, count := full, 0
	for i, w := range words[1:] {
		n, unit, isNumber := number(w.text)
		switch {
		case w.kind == token.WhitespaceToken || w.text == "," || w.text == "/":
		case w.text == ")" && count >= 3:
			if hsl {
				c := colorful.Hsl(math.Mod(math.Mod(parts[0], 360)+360, 360), min(1, max(0, parts[1]/100)), min(1, max(0, parts[2]/100)))
				parts[0], parts[1], parts[2] = 255*c.R, 255*c.G, 255*c.B
			}
			return spell(parts[0], parts[1], parts[2], parts[3]), i + 2
		case !isNumber || count == 4 || unit != "" && unit != "%" && unit != "deg":
			return "", 0
		default:
			if unit == "%" {
				n = n * full[count] / 100
			}
			parts[count] = n
			count++
		}
	}
	return "", 0
}

func spell(r, g, b, alpha float64) string {
	channel := func(n float64) int { return int(math.Round(min(255, max(0, n)) + 1e-9)) }
	return fmt.Sprintf("#%02X%02X%02X", channel(r), channel(g), channel(b)) + strings.TrimSuffix(fmt.Sprintf("%02X", channel(255*alpha)), "FF")
}
