package pptx

import (
	"math"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/slides"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// placement takes the coordinates of a group's members to those of the slide.
type placement struct {
	point          func(x, y float64) (float64, float64)
	scaleX, scaleY float64
	rotation       float64
	mirrored       bool
	fill           string // the group's
}

func onSlide() placement {
	return placement{point: func(x, y float64) (float64, float64) { return x, y }, scaleX: 1, scaleY: 1}
}

func centre(offset, size *xmlpull.Node) (x, y float64) {
	return offset.Float("x") + size.Float("cx")/2, offset.Float("y") + size.Float("cy")/2
}

// turned is the angle on the slide of something that is turned within the group.
func (at placement) turned(transform *xmlpull.Node) float64 {
	own := transform.Float("rot") / 60000
	if at.mirrored {
		own = -own
	}
	return at.rotation + own
}

func (at placement) inside(transform *xmlpull.Node) placement {
	scale := func(side, flip string) float64 {
		factor := 1.0
		if inner := transform.Find("chExt").Float(side); inner != 0 {
			factor = transform.Find("ext").Float(side) / inner
		}
		if transform.Bool(flip) {
			return -factor
		}
		return factor
	}
	scaleX, scaleY := scale("cx", "flipH"), scale("cy", "flipV")
	outerX, outerY := centre(transform.Find("off"), transform.Find("ext"))
	innerX, innerY := centre(transform.Find("chOff"), transform.Find("chExt"))
	sin, cos := math.Sincos(transform.Float("rot") / 60000 * math.Pi / 180)
	return placement{
		point: func(x, y float64) (float64, float64) {
			x, y = (x-innerX)*scaleX, (y-innerY)*scaleY
			return at.point(outerX+x*cos-y*sin, outerY+x*sin+y*cos)
		},
		scaleX: at.scaleX * math.Abs(scaleX), scaleY: at.scaleY * math.Abs(scaleY),
		rotation: at.turned(transform), mirrored: at.mirrored != (transform.Bool("flipH") != transform.Bool("flipV")),
	}
}

func (at placement) place(s *slides.Shape, transform *xmlpull.Node) {
	size := transform.Find("ext")
	x, y := at.point(centre(transform.Find("off"), size))
	width, height := at.scaleX*size.Float("cx"), at.scaleY*size.Float("cy")
	s.X, s.Y, s.Width, s.Height = ooxml.Points(x-width/2), ooxml.Points(y-height/2), ooxml.Points(width), ooxml.Points(height)
	if transform.Find("chExt") == nil {
		s.Rotation = drawing.Round(math.Mod(math.Mod(at.turned(transform), 360)+360, 360))
	}
}
