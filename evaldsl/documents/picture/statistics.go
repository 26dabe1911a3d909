package picture

import (
	"encoding/hex"
	"fmt"
	"image"
	"math"
	"strings"
)

// Colors is statistics over the pixels that are not wholly transparent.
type Colors struct {
	Mean        string  `expr:"mean" help:"The mean colour, as #RRGGBB."`
	Dominant    string  `expr:"dominant" help:"The commonest colour, with close shades counted together."`
	Red         float64 `expr:"red" help:"The mean of red, from 0 to 255."`
	Green       float64 `expr:"green" help:"The mean of green, from 0 to 255."`
	Blue        float64 `expr:"blue" help:"The mean of blue, from 0 to 255."`
	Brightness  float64 `expr:"brightness" help:"The mean brightness, from 0 to 255."`
	Contrast    float64 `expr:"contrast" help:"The standard deviation of brightness."`
	Saturation  float64 `expr:"saturation" help:"The mean HSV saturation, from 0 to 1."`
	Hue         float64 `expr:"hue" help:"The hue of the mean colour in degrees: red 0, green 120, blue 240."`
	Grey        bool    `expr:"grey" help:"Whether no pixel has a noticeable colour."`
	Count       int     `expr:"count" help:"How many different colours there are."`
	Transparent float64 `expr:"transparent" help:"The share of all pixels, from 0 to 1, that are more than half transparent."`
	Histogram   []int   `expr:"histogram" help:"How many pixels have each brightness from 0 to 255."`
}

// Colors measures the colours.
func (p *Picture) Colors() *Colors { return p.current().colors() }

// tally sums colours: red, green, blue and how many.
type tally [4]int

func (t *tally) add(r, g, b uint8) {
	t[0], t[1], t[2], t[3] = t[0]+int(r), t[1]+int(g), t[2]+int(b), t[3]+1
}
func (t tally) mean(channel int) float64 { return float64(t[channel]) / float64(max(t[3], 1)) }
func (t tally) hex() string {
	return Hex(uint8(t.mean(0)+0.5), uint8(t.mean(1)+0.5), uint8(t.mean(2)+0.5))
}

func colorsOf(m image.Image) *Colors {
	c := &Colors{Histogram: make([]int, 256), Grey: true}
	shades, seen := make([]tally, 1<<12), make([]uint64, 1<<18)
	var chromaAt [256]int // by the strongest channel, so that saturation needs no division for each pixel
	for _, row := range rows(m) {
		for ; len(row) >= 4; row = row[4:] {
			r, g, b := row[0], row[1], row[2]
			if row[3] < 128 {
				if c.Transparent++; row[3] == 0 {
					continue
				}
			}
			shades[int(r>>4)<<8|int(g>>4)<<4|int(b>>4)].add(r, g, b)
			c.Histogram[luma(r, g, b)]++
			chroma := int(max(r, g, b) - min(r, g, b))
			chromaAt[max(r, g, b)] += chroma
			c.Grey = c.Grey && chroma <= 6
			if rgb := int(r)<<16 | int(g)<<8 | int(b); seen[rgb>>6]&(1<<(rgb&63)) == 0 {
				seen[rgb>>6] |= 1 << (rgb & 63)
				c.Count++
			}
		}
	}
	var all, commonest tally
	for _, shade := range shades {
		for i := range all {
			all[i] += shade[i]
		}
		if shade[3] > commonest[3] {
			commonest = shade
		}
	}
	n, squares := float64(max(all[3], 1)), 0.0
	for level, count := range c.Histogram {
		c.Brightness += float64(level*count) / n
		squares += float64(level*level*count) / n
		c.Saturation += float64(chromaAt[level]) / float64(max(level, 1)) / n
	}
	c.Contrast = math.Sqrt(max(0, squares-c.Brightness*c.Brightness))
	c.Mean, c.Dominant, c.Red, c.Green, c.Blue = all.hex(), commonest.hex(), all.mean(0), all.mean(1), all.mean(2)
	c.Hue = math.Mod(math.Atan2(math.Sqrt(3)*(c.Green-c.Blue), 2*c.Red-c.Green-c.Blue)*180/math.Pi+360, 360)
	c.Transparent /= float64(m.Bounds().Dx() * m.Bounds().Dy())
	return c
}

// Share is how much of the picture has a colour.
func (p *Picture) Share(color string, tolerance int) (float64, error) {
	want, err := hex.DecodeString(strings.TrimPrefix(color, "#"))
	if err != nil || len(want) != 3 {
		return 0, fmt.Errorf("%q is not a colour such as #FF8800", color)
	}
	m, count := p.current().image, 0
	for _, row := range rows(m) {
		for ; len(row) >= 4; row = row[4:] {
			if row[3] >= 128 && within(row, want, tolerance) {
				count++
			}
		}
	}
	return float64(count) / float64(m.Bounds().Dx()*m.Bounds().Dy()), nil
}

type detail struct{ variance, edges float64 }

// Sharpness is the variance of the Laplacian.
func (p *Picture) Sharpness() float64 { return p.current().detail().variance }

// Edges is the share of pixels across which brightness steps.
func (p *Picture) Edges() float64 { return p.current().detail().edges }

func detailOf(m image.Image) detail {
	const step = 40
	grey := brightness(m)
	width, height := grey.Rect.Dx(), grey.Rect.Dy()
	if width < 3 || height < 3 {
		return detail{}
	}
	var sum, squares, edges int
	for y := 1; y < height-1; y++ {
		up, row, down := grey.Pix[(y-1)*grey.Stride:][:width], grey.Pix[y*grey.Stride:][:width], grey.Pix[(y+1)*grey.Stride:][:width]
		for x := 1; x < width-1; x++ {
			v := int(up[x]) + int(down[x]) + int(row[x-1]) + int(row[x+1]) - 4*int(row[x])
			sum, squares = sum+v, squares+v*v
			if apart(up[x], down[x])+apart(row[x-1], row[x+1]) > step {
				edges++
			}
		}
	}
	n := float64((width - 2) * (height - 2))
	return detail{variance: max(0, float64(squares)/n-float64(sum)/n*float64(sum)/n), edges: float64(edges) / n}
}
