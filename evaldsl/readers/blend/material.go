package blend

import (
	"github.com/lucasb-eyer/go-colorful"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/facts"
)

// Material is a surface. Its first fields are those of the shader that feeds its output.
type Material struct {
	Name      string            `expr:"name" fact:"key" help:"Its name."`
	Shader    string            `expr:"shader" fact:"sparse" help:"The type of the node that feeds the output, such as BSDF_PRINCIPLED; empty without nodes."`
	Color     Color             `expr:"color" help:"The base colour."`
	Metallic  float64           `expr:"metallic" fact:"tol=0.005" help:"From 0 to 1."`
	Roughness float64           `expr:"roughness" fact:"tol=0.005" help:"From 0 to 1."`
	Alpha     float64           `expr:"alpha" fact:"tol=0.005" help:"From 0 to 1."`
	Blend     string            `expr:"blend" help:"Eevee's blend mode, such as OPAQUE."`
	Textures  map[string]string `expr:"textures" fact:"sparse" help:"The file name of the image that feeds each of the shader's inputs, through any nodes: m.textures[\"Base Color\"]."`
	Tree
}

// World is what surrounds a scene.
type World struct {
	Color    Color   `expr:"color" help:"The background's colour."`
	Strength float64 `expr:"strength" fact:"tol=0.005" help:"The background's strength."`
	Image    string  `expr:"image" fact:"sparse" help:"The file name of the environment image."`
	Tree
}

// Tree is a node tree.
type Tree struct {
	Nodes []*Node  `expr:"nodes" fact:"sparse" help:"The nodes, by name."`
	Links []string `expr:"links" fact:"sparse" help:"The links, sorted, as \"Image Texture.Color > Principled BSDF.Base Color\"."`
}

// Node is one node. Where it lies in the editor is not read.
type Node struct {
	Name       string         `expr:"name" fact:"key" help:"Its name."`
	Type       string         `expr:"type" help:"Such as BSDF_PRINCIPLED or TEX_IMAGE."`
	Image      string         `expr:"image" fact:"sparse" help:"The file name of its image."`
	Colorspace string         `expr:"colorspace" fact:"sparse" help:"Its image's colour space, such as Non-Color."`
	Inputs     map[string]any `expr:"inputs" fact:"sparse,tol=0.005" help:"The values of its inputs by name. A colour has r, g, b and a."`
	Ramp       []*Stop        `expr:"ramp" fact:"sparse" help:"The stops of a colour ramp."`
	Settings   map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"Its other settings by their Python names."`
}

// Stop is one colour of a ramp.
type Stop struct {
	Position float64 `expr:"position" fact:"tol=0.005" help:"From 0 to 1."`
	Color    Color   `expr:"color" help:"Its colour."`
}

// Color is a colour in linear light, as Blender's RGB sliders show it.
type Color struct {
	R float64      `expr:"r" fact:"tol=0.005" help:"Red, from 0 to 1."`
	G float64      `expr:"g" fact:"tol=0.005" help:"Green, from 0 to 1."`
	B float64      `expr:"b" fact:"tol=0.005" help:"Blue, from 0 to 1."`
	A float64      `expr:"a" fact:"tol=0.005" help:"Alpha, from 0 to 1."`
	_ facts.Method `expr:"rgb" help:"Red, green and blue as a list."`
	_ facts.Method `expr:"hex" help:"As the Hex field shows it: #RRGGBB, in sRGB."`
}

// RGB is the colour as a list.
func (c *Color) RGB() []float64 { return []float64{c.R, c.G, c.B} }

// Hex is the colour in sRGB.
func (c *Color) Hex() string {
	return picture.Hex(colorful.LinearRgb(c.R, c.G, c.B).Clamped().RGB255())
}
