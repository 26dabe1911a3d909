package xcf

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"deskstudio/evaldsl/documents/picture"
)

func perceptual(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

// light converts between sRGB and the light in which two colours are mixed.
type light struct {
	from [256]float32
	to   [4096]uint8
}

func lightOf(curve func(float64) float64) *light {
	l := &light{}
	for i := range l.to {
		l.to[i] = byteOf(curve(float64(i) / float64(len(l.to)-1)))
	}
	for v := range l.from {
		first, _ := slices.BinarySearch(l.to[:], uint8(v))
		last := first
		for last+1 < len(l.to) && l.to[last+1] == uint8(v) {
			last++
		}
		l.from[v] = float32(first+last) / 2
	}
	return l
}

var lights = sync.OnceValue(func() map[bool]*light {
	return map[bool]*light{false: lightOf(perceptual), true: lightOf(func(v float64) float64 { return v })}
})

// Flattened merges the visible layers.
func (c *Canvas) Flattened() (*picture.Picture, error) {
	if err := picture.CheckSize(c.Width, c.Height); err != nil {
		return nil, err
	}
	budget := 4 * maxPixels
	m, err := c.merge("", &budget)
	if err != nil {
		return nil, err
	}
	return picture.New(m), nil
}

// merge draws the layers of a group, on a sheet of the canvas's size.
func (c *Canvas) merge(group string, budget *int) (*image.NRGBA, error) {
	if *budget -= 4*c.Width*c.Height + 1<<20; *budget < 0 {
		return nil, fmt.Errorf("there are too many groups to flatten at %d by %d", c.Width, c.Height)
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, c.Width, c.Height))
	for _, l := range slices.Backward(c.Layers) {
		switch {
		case l.Parent != group || !l.Visible:
		case l.Mode != "normal" && l.Mode != "pass-through":
			return nil, fmt.Errorf("the layer %q has the mode %s, and only normal layers are flattened", l.Name, l.Mode)
		case l.Group:
			inner, err := c.merge(l.Name, budget)
			if err != nil {
				return nil, err
			}
			l.draw(sheet, inner, image.Point{})
		case l.Pixels != nil:
			l.draw(sheet, picture.NRGBA(l.Pixels), image.Pt(l.X, l.Y))
		}
	}
	return sheet, nil
}

func (l *Layer) draw(sheet, pixels *image.NRGBA, at image.Point) {
	var mask *image.NRGBA
	if l.Mask != nil && !l.MaskOff {
		mask = picture.NRGBA(l.Mask)
	}
	mix, opacity := lights()[l.legacy], float32(min(max(l.Opacity, 0), 100)/100/255)
	area := pixels.Rect.Add(at).Intersect(sheet.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			over, under := pixels.Pix[pixels.PixOffset(x-at.X, y-at.Y):][:4], sheet.Pix[sheet.PixOffset(x, y):][:4]
			a := float32(over[3]) * opacity
			if mask != nil {
				a *= float32(mask.NRGBAAt(x-l.X, y-l.Y).R) / 255
			}
			if a == 0 {
				continue
			}
			b := float32(under[3]) / 255 * max(1-a, 0)
			for i := range 3 {
				under[i] = mix.to[int((mix.from[over[i]]*a+mix.from[under[i]]*b)/(a+b)+0.5)]
			}
			under[3] = byteOf(float64(a + b))
		}
	}
}
