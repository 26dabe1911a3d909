package helpers

import (
	"fmt"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

func colors() []*lang.Function {
	return []*lang.Function{
		{
			Name: "hex_color", Params: "color", Do: hexColor,
			Help:    "A colour as documents spell it, #RRGGBB. Like all colour helpers, it takes a CSS name, #RGB, #RRGGBB, or #RRGGBBAA without its alpha.",
			Example: `hex_color("Dark Red") == "#8B0000" and hex_color("#0af") == "#00AAFF"`,
		},
		{
			Name: "color_name", Params: "color", Do: ColorName,
			Help:    "The everyday word for a colour: black, white, gray, red, orange, brown, yellow, green, cyan, blue, purple or pink.",
			Example: `color_name(xlsx("~/orders.xlsx").sheets["Orders"].cells["A1"].fill) == "blue"`,
		},
		{
			Name: "color_distance", Params: "a, b", Do: colorDistance,
			Help:    "How different two colours look (CIEDE2000): 1 is just visible, 10 another shade, and 100 black against white.",
			Example: `color_distance("#FE0101", "red") < 1 and color_distance("red", "orange") > 20`,
		},
	}
}

func parseColor(text string) (colorful.Color, error) {
	spelled := strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if named, ok := colornames.Map[spelled]; ok {
		c, _ := colorful.MakeColor(named)
		return c, nil
	}
	digits, marked := strings.CutPrefix(spelled, "#")
	switch n := len(digits); {
	case spelled == "":
		return colorful.Color{}, fault.Absent("there is no colour")
	case !marked || n != 3 && n != 6 && n != 8 || strings.Trim(digits, "0123456789abcdef") != "":
		return colorful.Color{}, fmt.Errorf("%s is not a colour such as #FF0000 or red", facts.Brief(text))
	}
	return colorful.Hex(spelled[:min(len(spelled), 7)])
}

func hexColor(text string) (string, error) {
	c, err := parseColor(text)
	return strings.ToUpper(c.Hex()), err
}

func colorDistance(a, b string) (float64, error) {
	var pair [2]colorful.Color
	for i, text := range [...]string{a, b} {
		var err error
		if pair[i], err = parseColor(text); err != nil {
			return 0, err
		}
	}
	return 100 * pair[0].DistanceCIEDE2000(pair[1]), nil
}

// ColorName goes by hue, as people do: a pale and a dark blue are both blue, though each is nearer to a grey.
// ColorName is the everyday word for a colour.
func ColorName(text string) (string, error) {
	c, err := parseColor(text)
	if err != nil {
		return "", err
	}
	hue, saturation, value := c.Hsv()
	switch {
	case value < 0.16:
		return "black", nil
	case saturation < 0.04 && value > 0.96:
		return "white", nil
	case saturation*value < 0.07:
		return "gray", nil
	case hue >= 345 || hue < 14:
		return either(saturation < 0.35 && value > 0.75, "pink", "red"), nil
	case hue < 43:
		return either(value < 0.68, "brown", "orange"), nil
	case hue < 68:
		return "yellow", nil
	case hue < 165:
		return "green", nil
	case hue < 190:
		return "cyan", nil
	case hue < 258:
		return "blue", nil
	}
	return either(hue < 315 || value < 0.6, "purple", "pink"), nil
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
