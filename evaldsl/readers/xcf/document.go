package xcf

import (
	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/facts"
)

// Canvas is a GIMP image.
type Canvas struct {
	Width     int      `expr:"width" help:"The canvas's width in pixels."`
	Height    int      `expr:"height" help:"The canvas's height in pixels."`
	Mode      string   `expr:"mode" help:"rgb, grey or indexed."`
	Bits      int      `expr:"bits" help:"The bits of a channel: 8, 16, 32 or 64."`
	DPI       float64  `expr:"dpi" fact:"tol=0.05" help:"The horizontal pixels to an inch."`
	Layers    []*Layer `expr:"layers" help:"Every layer and group, by name or position, top first as the Layers dialog lists them."`
	Guides    []*Guide `expr:"guides" fact:"sparse" help:"The guides."`
	Channels  []string `expr:"channels" fact:"sparse" help:"The names of the saved channels."`
	Paths     []string `expr:"paths" fact:"sparse" help:"The names of the paths."`
	Active    string   `expr:"active_layer" fact:"incidental" help:"The name of the selected layer."`
	Selection bool     `expr:"selection" fact:"incidental" help:"Whether anything is selected."`

	_ facts.Method `expr:"flattened" help:"The visible layers merged into one picture. It fails where one has a mode other than normal."`
}

// Layer is a layer or a group of layers.
type Layer struct {
	Name    string           `expr:"name" fact:"key" help:"As the Layers dialog shows it."`
	Group   bool             `expr:"group" fact:"sparse" help:"Whether it is a group."`
	Parent  string           `expr:"parent" fact:"sparse" help:"The name of the group that holds it; empty at the top."`
	Visible bool             `expr:"visible" help:"Whether its eye is open."`
	Opacity float64          `expr:"opacity" fact:"tol=0.4" help:"From 0 to 100, as GIMP shows it."`
	Mode    string           `expr:"mode" help:"Its blend mode, such as normal, multiply or soft-light, whether legacy or not."`
	X       int              `expr:"x" help:"Its offset from the canvas's left."`
	Y       int              `expr:"y" help:"Its offset from the canvas's top."`
	Width   int              `expr:"width" help:"Its width in pixels."`
	Height  int              `expr:"height" help:"Its height in pixels."`
	Alpha   bool             `expr:"alpha" help:"Whether it has an alpha channel."`
	Locks   []string         `expr:"locks" fact:"sparse" help:"Which of pixels, position and alpha are locked."`
	Text    *Text            `expr:"text" fact:"sparse" help:"What a text layer says, or nil."`
	Pixels  *picture.Picture `expr:"pixels" fact:"sparse" help:"Its own pixels, before its mask and opacity; nil for a group."`
	Mask    *picture.Picture `expr:"mask" fact:"sparse" help:"Its mask as a grey picture, or nil."`
	MaskOff bool             `expr:"mask_disabled" fact:"sparse" help:"Whether its mask is switched off."`

	legacy bool // it blends in perceptual, not linear, light
}

// Text is a text layer's settings.
type Text struct {
	Text    string  `expr:"text" help:"The words, without markup."`
	Font    string  `expr:"font" help:"The font's name, such as Sans-serif Bold."`
	Size    float64 `expr:"size" fact:"tol=0.05" help:"The font's size, in pixels unless another unit was chosen."`
	Color   string  `expr:"color" fact:"tol=1" help:"As #RRGGBB."`
	Justify string  `expr:"justify" help:"left, right, center or fill."`
	Markup  string  `expr:"markup" fact:"sparse" help:"The Pango markup, where parts of the text have their own style."`
}

// Guide is a guide line.
type Guide struct {
	Orientation string `expr:"orientation" help:"horizontal or vertical."`
	Position    int    `expr:"position" help:"Its y or x in pixels."`
}

// modes is GimpLayerMode. The first firstCurrentMode of them are the legacy ones.
var modes = []string{
	"normal", "dissolve", "behind", "multiply", "screen", "overlay", "difference", "addition", "subtract", "darken-only",
	"lighten-only", "hsv-hue", "hsv-saturation", "hsl-color", "hsv-value", "divide", "dodge", "burn", "hard-light", "soft-light",
	"grain-extract", "grain-merge", "color-erase", "overlay", "lch-hue", "lch-chroma", "lch-color", "lch-lightness", "normal", "behind",
	"multiply", "screen", "difference", "addition", "subtract", "darken-only", "lighten-only", "hsv-hue", "hsv-saturation", "hsl-color",
	"hsv-value", "divide", "dodge", "burn", "hard-light", "soft-light", "grain-extract", "grain-merge", "vivid-light", "pin-light",
	"linear-light", "hard-mix", "exclusion", "linear-burn", "luma-darken-only", "luma-lighten-only", "luminance", "color-erase", "erase", "merge",
	"split", "pass-through",
}

const firstCurrentMode = 23
