package blend

import (
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
)

// Scene is the scene that a file was left on.
type Scene struct {
	Name        string        `expr:"name" help:"The scene's name."`
	Objects     []*Object     `expr:"objects" help:"Its objects, by name."`
	Materials   []*Material   `expr:"materials" help:"The file's materials that are in use, by name."`
	Collections []*Collection `expr:"collections" help:"Its collections, by name, in the Outliner's order."`
	World       *World        `expr:"world" help:"Its world, or nil."`
	Camera      string        `expr:"camera" help:"The name of the active camera."`
	FrameStart  int           `expr:"frame_start" json:"frame_start" help:"The first frame."`
	FrameEnd    int           `expr:"frame_end" json:"frame_end" help:"The last frame."`
	Frame       int           `expr:"frame" fact:"incidental" help:"Where the playhead was left."`
	Markers     []*Marker     `expr:"markers" fact:"sparse" help:"The timeline's markers, by name."`
	Render      Render        `expr:"render" help:"The render and output settings."`
	Units       string        `expr:"units" help:"METRIC, IMPERIAL or NONE."`
	Scenes      []string      `expr:"scenes" help:"The names of all the file's scenes."`
	Version     string        `expr:"version" fact:"incidental" help:"The version of Blender that saved the file, such as 3.4."`
	_           facts.Method  `expr:"material_of" help:"material_of(object): the first material of the object with that name."`
}

// Collection is a group of objects.
type Collection struct {
	Name       string   `expr:"name" fact:"key" help:"As the Outliner shows it."`
	Parent     string   `expr:"parent" fact:"sparse" help:"The collection that holds it; empty at the top."`
	Objects    []string `expr:"objects" fact:"derived" help:"The names of the objects directly in it, sorted."`
	Hidden     bool     `expr:"hidden" fact:"sparse" help:"Whether it is hidden or disabled in the viewport."`
	HideRender bool     `expr:"hide_render" json:"hide_render" fact:"sparse" help:"Whether it is disabled in renders."`
	Excluded   bool     `expr:"excluded" fact:"sparse" help:"Whether it is excluded from the view layer."`
}

// Marker names a frame.
type Marker struct {
	Name  string `expr:"name" fact:"key" help:"Its name."`
	Frame int    `expr:"frame" help:"Its frame."`
}

// Render is how a scene is rendered.
type Render struct {
	Engine        string         `expr:"engine" help:"CYCLES, BLENDER_EEVEE or BLENDER_WORKBENCH."`
	Width         int            `expr:"width" help:"Resolution X."`
	Height        int            `expr:"height" help:"Resolution Y."`
	Percentage    int            `expr:"percentage" help:"The percentage of the resolution."`
	FPS           float64        `expr:"fps" fact:"tol=0.01" help:"The frames a second."`
	Samples       int            `expr:"samples" help:"The render samples of Cycles if that is the engine, and otherwise of Eevee."`
	Format        string         `expr:"format" help:"The file format, such as PNG, JPEG or FFMPEG."`
	ColorMode     string         `expr:"color_mode" json:"color_mode" help:"BW, RGB or RGBA."`
	Path          string         `expr:"path" help:"The output path."`
	Container     string         `expr:"container" fact:"sparse" help:"A movie's container, such as MPEG4."`
	Codec         string         `expr:"codec" fact:"sparse" help:"A movie's codec, such as H264."`
	Transparent   bool           `expr:"transparent" help:"Whether the film is transparent."`
	ViewTransform string         `expr:"view_transform" json:"view_transform" help:"Such as Filmic or Standard."`
	Settings      map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"The other render settings by their Python names; an engine's are spelt as \"eevee.use_bloom\"."`
}

// MaterialOf is an object's first material.
func (s *Scene) MaterialOf(object string) (*Material, error) {
	for _, o := range s.Objects {
		if o.Name != object {
			continue
		}
		for _, name := range o.Materials {
			for _, m := range s.Materials {
				if m.Name == name {
					return m, nil
				}
			}
		}
		return nil, fault.Absent("the object %q has no material", object)
	}
	return nil, fault.Absent("there is no object %q", object)
}
