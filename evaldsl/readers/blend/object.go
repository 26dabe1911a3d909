package blend

import (
	"slices"

	"deskstudio/evaldsl/facts"
)

// Object is one object of a scene.
type Object struct {
	Name          string         `expr:"name" fact:"key" help:"As the Outliner shows it."`
	Type          string         `expr:"type" help:"MESH, LIGHT, CAMERA, FONT, CURVE, EMPTY, ARMATURE and so on."`
	Data          string         `expr:"data" fact:"incidental" help:"The name of its mesh or other data."`
	Parent        string         `expr:"parent" fact:"sparse" help:"The name of its parent."`
	Children      []string       `expr:"children" fact:"derived" help:"The names of its children, sorted."`
	Collections   []string       `expr:"collections" help:"The names of the collections that hold it, sorted."`
	Location      Vector         `expr:"location" fact:"tol=0.002" help:"As the Transform panel shows it."`
	Rotation      Vector         `expr:"rotation" fact:"tol=0.05" help:"XYZ Euler angles in degrees."`
	Scale         Vector         `expr:"scale" fact:"tol=0.002" help:"As the Transform panel shows it."`
	Dimensions    Vector         `expr:"dimensions" fact:"derived" help:"Its size, with scale and modifiers."`
	WorldLocation Vector         `expr:"world_location" json:"world_location" fact:"derived" help:"Where its parents and constraints put it."`
	Hidden        bool           `expr:"hidden" fact:"sparse" help:"Whether it is hidden in the viewport, by its eye or by being disabled."`
	HideViewport  bool           `expr:"hide_viewport" json:"hide_viewport" fact:"incidental" help:"Whether it is disabled in viewports."`
	HideRender    bool           `expr:"hide_render" json:"hide_render" fact:"sparse" help:"Whether it is disabled in renders."`
	Selected      bool           `expr:"selected" fact:"incidental" help:"Whether it is selected."`
	Materials     []string       `expr:"materials" fact:"sparse" help:"The names of the materials in its slots."`
	Modifiers     []*Step        `expr:"modifiers" fact:"sparse" help:"Its modifiers, top first, by type or position: o.modifiers[\"BEVEL\"]."`
	Constraints   []*Step        `expr:"constraints" fact:"sparse" help:"Its constraints, by type or position: o.constraints[\"TRACK_TO\"]."`
	Particles     []*Step        `expr:"particles" fact:"sparse" help:"Its particle systems, by type (EMITTER or HAIR) or position."`
	RigidBody     map[string]any `expr:"rigid_body" json:"rigid_body" fact:"sparse,tol=0.001" help:"Its rigid body settings by their Python names; empty with none."`
	VertexGroups  []string       `expr:"vertex_groups" json:"vertex_groups" fact:"sparse" help:"The names of its vertex groups."`
	Bones         []string       `expr:"bones" fact:"sparse" help:"The names of an armature's bones."`
	Animation     []*Channel     `expr:"animation" fact:"sparse" help:"Its animated properties, by names such as \"location[2]\" and \"data.energy[0]\"."`
	Mesh          *Mesh          `expr:"mesh" fact:"sparse,tol=0.002" help:"Its mesh before modifiers, or nil."`
	Light         *Light         `expr:"light" fact:"sparse,tol=0.002" help:"Its light, or nil."`
	Camera        *Camera        `expr:"camera" fact:"sparse,tol=0.002" help:"Its camera, or nil."`
	Text          *Curve         `expr:"text" fact:"sparse,tol=0.001" help:"Its text, or nil."`
	Curve         *Curve         `expr:"curve" fact:"sparse,tol=0.001" help:"Its curve, or nil."`
	_             facts.Method   `expr:"keyframes" help:"The frames at which anything of it has a key, sorted."`
	_             facts.Method   `expr:"animated" help:"The properties that have keys, such as location and rotation_euler."`
}

// Vector is a place, a size or three angles.
type Vector struct {
	X float64      `expr:"x" help:"Along or about X."`
	Y float64      `expr:"y" help:"Along or about Y."`
	Z float64      `expr:"z" help:"Along or about Z."`
	_ facts.Method `expr:"xyz" help:"The three as a list."`
}

// Step is a modifier, a constraint or a particle system.
type Step struct {
	Type     string         `expr:"type" fact:"key" help:"Such as SUBSURF, BEVEL or TRACK_TO."`
	Name     string         `expr:"name" fact:"incidental" help:"The name on its panel."`
	Target   string         `expr:"target" fact:"derived" help:"The name of the object that it uses or follows."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"Its settings by their Python names, such as levels. Angles are radians; a vector has x, y and z; an object is its name."`
}

// Channel is one animated number.
type Channel struct {
	Name     string `expr:"name" fact:"key" help:"The property and its index."`
	Property string `expr:"property" fact:"derived" help:"The property, such as location."`
	Index    int    `expr:"index" fact:"derived" help:"0 for X, 1 for Y and 2 for Z."`
	Keys     []*Key `expr:"keys" help:"Its keyframes."`
}

// Key is a keyframe.
type Key struct {
	Frame         float64 `expr:"frame" fact:"id" help:"Its frame."`
	Value         float64 `expr:"value" fact:"tol=0.002" help:"Its value; an angle is in radians."`
	Interpolation string  `expr:"interpolation" help:"BEZIER, LINEAR, CONSTANT and so on."`
}

// Mesh is an object's geometry, in its own coordinates.
type Mesh struct {
	Vertices      int      `expr:"vertices" help:"How many vertices it has."`
	Edges         int      `expr:"edges" help:"How many edges it has."`
	Faces         int      `expr:"faces" help:"How many faces it has."`
	Smooth        bool     `expr:"smooth" help:"Whether every face is shaded smooth."`
	SmoothFaces   int      `expr:"smooth_faces" json:"smooth_faces" fact:"sparse" help:"How many faces are shaded smooth."`
	AutoSmooth    bool     `expr:"auto_smooth" json:"auto_smooth" fact:"sparse" help:"Whether Auto Smooth is on."`
	Area          float64  `expr:"area" fact:"tol=0.01" help:"The area of its faces."`
	Min           Vector   `expr:"min" help:"The least coordinates."`
	Max           Vector   `expr:"max" help:"The greatest coordinates."`
	Centre        Vector   `expr:"centre" help:"The mean of its vertices."`
	MaterialFaces []int    `expr:"material_faces" json:"material_faces" fact:"sparse" help:"How many faces use each material slot, where there are several."`
	UVMaps        []string `expr:"uv_maps" json:"uv_maps" fact:"sparse" help:"The names of its UV maps."`
	ShapeKeys     []string `expr:"shape_keys" json:"shape_keys" fact:"sparse" help:"The names of its shape keys."`
}

// Light is a lamp.
type Light struct {
	Type     string         `expr:"type" help:"POINT, SUN, SPOT or AREA."`
	Energy   float64        `expr:"energy" help:"The power in watts, or a sun's strength."`
	Color    Color          `expr:"color" help:"Its colour."`
	Size     float64        `expr:"size" help:"An area light's size, or another's radius."`
	Shape    string         `expr:"shape" fact:"sparse" help:"An area light's shape, such as RECTANGLE."`
	SpotSize float64        `expr:"spot_size" json:"spot_size" fact:"sparse,tol=0.05" help:"A spot's angle in degrees."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"The other settings by their Python names."`
}

// Camera is a camera.
type Camera struct {
	Type     string         `expr:"type" help:"PERSP, ORTHO or PANO."`
	Lens     float64        `expr:"lens" help:"The focal length in mm."`
	DOF      bool           `expr:"dof" fact:"sparse" help:"Whether depth of field is on."`
	Focus    string         `expr:"focus" fact:"sparse" help:"The name of the object in focus."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"The other settings by their Python names, such as clip_end and aperture_fstop."`
}

// Curve is a curve or a text.
type Curve struct {
	Body     string         `expr:"body" fact:"sparse" help:"A text's words."`
	Size     float64        `expr:"size" fact:"sparse" help:"A text's size."`
	Align    string         `expr:"align" fact:"sparse" help:"A text's alignment: LEFT, CENTER, RIGHT, JUSTIFY or FLUSH."`
	Points   int            `expr:"points" fact:"sparse" help:"How many control points a curve has."`
	Extrude  float64        `expr:"extrude" help:"How far it is extruded."`
	Bevel    float64        `expr:"bevel" help:"The depth of its bevel."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.001" help:"The other settings by their Python names."`
}

// XYZ is the vector as a list.
func (v *Vector) XYZ() []float64 { return []float64{v.X, v.Y, v.Z} }

// Keyframes lists the frames that have keys.
func (o *Object) Keyframes() []float64 {
	frames := []float64{}
	for _, channel := range o.Animation {
		for _, key := range channel.Keys {
			frames = append(frames, key.Frame)
		}
	}
	slices.Sort(frames)
	return slices.Compact(frames)
}

// Animated lists the properties that have keys.
func (o *Object) Animated() []string {
	properties := []string{}
	for _, channel := range o.Animation {
		properties = append(properties, channel.Property)
	}
	return slices.Compact(properties)
}
