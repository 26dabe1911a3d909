package svg

import (
	"cmp"
	"math"
	"math/cmplx"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
)

// Paint is how an element is filled, stroked and blended. A group or a clone has only the last.
type Paint struct {
	Fill           string    `expr:"fill" fact:"sparse" help:"#RRGGBB, none, gradient or pattern. It is empty for a group, a picture or a clone."`
	FillOpacity    float64   `expr:"fill_opacity" fact:"sparse,tol=0.005" help:"From 0 to 1; 0 with no fill."`
	FillRule       string    `expr:"fill_rule" fact:"sparse" help:"nonzero or evenodd."`
	FillGradient   *Gradient `expr:"fill_gradient" fact:"sparse" help:"The fill's gradient, or nil."`
	Stroke         string    `expr:"stroke" fact:"sparse" help:"#RRGGBB, none, gradient or pattern."`
	StrokeWidth    float64   `expr:"stroke_width" fact:"sparse,tol=0.02" help:"In px on the page; 0 with no stroke."`
	StrokeOpacity  float64   `expr:"stroke_opacity" fact:"sparse,tol=0.005" help:"From 0 to 1; 0 with no stroke."`
	StrokeGradient *Gradient `expr:"stroke_gradient" fact:"sparse" help:"The stroke's gradient, or nil."`
	Dashes         []float64 `expr:"dashes" fact:"sparse,tol=0.02" help:"The lengths of dashes and gaps in px; empty for a solid stroke."`
	Cap            string    `expr:"cap" fact:"sparse" help:"The stroke's ends: butt, round or square."`
	Join           string    `expr:"join" fact:"sparse" help:"The stroke's corners: miter, round or bevel."`
	Markers        []string  `expr:"markers" fact:"sparse" help:"Where the stroke has markers, such as arrowheads: start, mid, end."`

	Opacity float64   `expr:"opacity" fact:"tol=0.005" help:"Its own opacity, from 0 to 1."`
	Blend   string    `expr:"blend" fact:"sparse" help:"Its blend mode, such as multiply; empty for normal."`
	Filters []*Filter `expr:"filters" fact:"sparse" help:"The steps of its filter, by type or position: \"feGaussianBlur\" in e.filters."`
	Blur    float64   `expr:"blur" fact:"sparse,tol=0.1" help:"The standard deviation of its filter's blur in px, or 0."`
	Clipped bool      `expr:"clipped" fact:"sparse" help:"Whether it has a clipping path."`
	Masked  bool      `expr:"masked" fact:"sparse" help:"Whether it has a mask."`
}

// Gradient is a gradient, with what it takes from those that it links to.
type Gradient struct {
	Type  string  `expr:"type" help:"linear, radial or mesh."`
	Angle float64 `expr:"angle" fact:"sparse,tol=5" help:"The direction of a linear gradient, in degrees clockwise from left to right."`
	Stops []*Stop `expr:"stops" help:"Its colours, in order."`
}

// Stop is one colour of a gradient.
type Stop struct {
	Offset  float64 `expr:"offset" fact:"tol=0.02" help:"Where it lies, from 0 to 1."`
	Color   string  `expr:"color" help:"As #RRGGBB."`
	Opacity float64 `expr:"opacity" fact:"tol=0.005" help:"From 0 to 1."`
}

// Filter is one step of a filter.
type Filter struct {
	Type     string         `expr:"type" fact:"key" help:"Its tag, such as feGaussianBlur or feOffset."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.1" help:"Its attributes, such as dx or flood-color, without the names that join the steps."`
}

func (b *builder) paintOf(n *xmlpull.Node, tag string, m matrix) Paint {
	s := b.styleOf(n)
	p := Paint{
		Opacity: round(s.share("opacity")), Blend: s.keyword("mix-blend-mode", "normal"),
		Clipped: b.target(s["clip-path"]) != nil, Masked: b.target(s["mask"]) != nil,
	}
	b.readFilter(&p, b.target(s["filter"]), m)
	switch tag {
	case "g", "use", "image":
		return p
	case "text": // Inkscape styles the spans, and may leave the element as it was
		s = b.styleOf(b.lead(n))
	}
	if p.Fill, p.FillOpacity, p.FillGradient = b.source(s, "fill", m); p.Fill != "none" {
		p.FillRule = cmp.Or(s["fill-rule"], "nonzero")
	}
	if p.Stroke = "none"; s["stroke"] != "" {
		p.Stroke, p.StrokeOpacity, p.StrokeGradient = b.source(s, "stroke", m)
	}
	if p.Stroke == "none" {
		return p
	}
	scale := m.scale()
	if s["vector-effect"] == "non-scaling-stroke" {
		scale = 1
	}
	p.StrokeWidth = round(s.number("stroke-width", 1) * scale)
	p.Cap, p.Join = cmp.Or(s["stroke-linecap"], "butt"), cmp.Or(s["stroke-linejoin"], "miter")
	b.spend(len(s["stroke-dasharray"]))
	for _, dash := range numbers(strings.ReplaceAll(s["stroke-dasharray"], "px", "")) {
		p.Dashes = append(p.Dashes, round(dash*scale))
	}
	for _, place := range []string{"start", "mid", "end"} {
		if b.target(cmp.Or(s["marker-"+place], s["marker"])) != nil {
			p.Markers = append(p.Markers, place)
		}
	}
	return p
}

// source reads the fill or the stroke.
func (b *builder) source(s style, name string, m matrix) (string, float64, *Gradient) {
	if s[name] == "none" {
		return "none", 0, nil
	} else if !strings.HasPrefix(s[name], "url(") {
		color, opacity := s.color(name, name+"-opacity")
		return color, opacity, nil
	}
	opacity := round(s.share(name + "-opacity"))
	switch server := b.target(s[name]); {
	case server == nil:
		return "none", 0, nil
	case !strings.HasSuffix(strings.ToLower(server.Local()), "gradient"):
		return "pattern", opacity, nil
	default:
		g := b.gradientOf(server, m)
		if len(g.Stops) == 1 { // a swatch
			return g.Stops[0].Color, round(opacity * g.Stops[0].Opacity), nil
		}
		return "gradient", opacity, g
	}
}

func (b *builder) gradientOf(n *xmlpull.Node, m matrix) *Gradient {
	const maxLinks = 16
	g := &Gradient{Type: strings.TrimSuffix(strings.ToLower(n.Local()), "gradient")}
	attributes := map[string]string{}
	for links := 0; n != nil && links < maxLinks && b.spend(10*len(n.Children)+len(n.Attrs)); links, n = links+1, b.target(n.Attr("href")) {
		for _, a := range n.Attrs {
			attributes[a.Name] = cmp.Or(attributes[a.Name], a.Value)
		}
		if len(g.Stops) > 0 {
			continue
		}
		for stop := range n.All("stop") {
			color, opacity := b.styleOf(stop).color("stop-color", "stop-opacity")
			g.Stops = append(g.Stops, &Stop{Offset: round(length(stop.Attr("offset"), 1)), Color: color, Opacity: opacity})
		}
	}
	if g.Type == "linear" {
		m = m.times(transformOf(attributes["gradientTransform"]))
		from := complex(length(attributes["x1"], 1), length(attributes["y1"], 1))
		to := complex(length(cmp.Or(attributes["x2"], "1"), 1), length(attributes["y2"], 1))
		g.Angle = round(cmplx.Phase(m.apply(to)-m.apply(from)) * 180 / math.Pi)
	}
	return g
}

func (b *builder) readFilter(p *Paint, filter *xmlpull.Node, m matrix) {
	for n := range filter.All("") {
		if !strings.HasPrefix(n.Local(), "fe") || !b.spend(20+10*len(n.Attrs)) {
			continue
		}
		step := &Filter{Type: n.Local(), Settings: map[string]any{}}
		for _, a := range n.Attrs {
			switch values := numbers(a.Value); {
			case a.Name == "id" || a.Name == "in" || a.Name == "in2" || a.Name == "result" || strings.Contains(a.Name, ":"):
			case strings.HasSuffix(a.Name, "-color"):
				step.Settings[a.Name] = colorOf(a.Value)
			case len(values) == 1:
				step.Settings[a.Name] = round(values[0])
			default:
				step.Settings[a.Name] = a.Value
			}
		}
		p.Blur = max(p.Blur, round(length(n.Attr("stdDeviation"), 0)*m.scale()))
		p.Filters = append(p.Filters, step)
	}
}
