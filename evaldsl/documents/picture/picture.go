// Package picture is the pixels of an image file, a layer or a video's frame, and what can be measured on them.
// It imports facts and fingerprint only.
package picture

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"sync"

	"deskstudio/evaldsl/documents/fingerprint"
	"deskstudio/evaldsl/facts"
)

// MaxPixels is the largest picture that is decoded.
const MaxPixels = 120_000_000

// printCells is the side of the fingerprint's grid.
const printCells = 12

// Picture is a rectangle of pixels. Every measure follows an edit of its fingerprint.
type Picture struct {
	Width       int    `expr:"width" help:"The width in pixels."`
	Height      int    `expr:"height" help:"The height in pixels."`
	Fingerprint string `expr:"fingerprint" fact:"tol=6" help:"The mean colour and opacity of each cell of a 12 by 12 grid, in hex. It stands for the pixels when documents are compared; in a check, use likeness."`

	_ facts.Method `expr:"likeness" help:"likeness(other): from 0 to 1, how alike two pictures look, whatever their sizes. Resampling and good compression stay above 0.97; a changed region, tone or focus does not."`
	_ facts.Method `expr:"ssim" help:"ssim(other): the structural similarity of two pictures of one size, up to 1, on brightness in windows of 8 by 8."`
	_ facts.Method `expr:"difference" help:"difference(other): the mean difference of a channel between two pictures of one size, from 0 to 255."`
	_ facts.Method `expr:"checksum" help:"A hash of the exact pixels, the same in any lossless format."`
	_ facts.Method `expr:"pixel" help:"pixel(x, y): the colour there as #RRGGBB, counted from 0 at the top left."`
	_ facts.Method `expr:"opacity_at" help:"opacity_at(x, y): the opacity there, from 0 to 1."`
	_ facts.Method `expr:"region" help:"region(x, y, width, height): that part, as a picture."`
	_ facts.Method `expr:"mirrored" help:"The picture flipped left to right."`
	_ facts.Method `expr:"flipped" help:"The picture flipped top to bottom."`
	_ facts.Method `expr:"rotated" help:"rotated(degrees): the picture turned clockwise by a multiple of 90."`
	_ facts.Method `expr:"colors" help:"Statistics of the colours."`
	_ facts.Method `expr:"share" help:"share(color, tolerance): the share of the pixels, from 0 to 1, that are visible and within the tolerance of a #RRGGBB colour in each channel."`
	_ facts.Method `expr:"sharpness" help:"The variance of the Laplacian of brightness. Blurring lowers it, and sharpening and noise raise it."`
	_ facts.Method `expr:"edges" help:"The share of the pixels, from 0 to 1, that lie on an edge."`
	_ facts.Method `expr:"content" help:"The box around all that is not background: transparent, or else the top left corner's colour. It is nil for a blank picture."`

	original *pixels
}

// pixels is a decoded image, with the measures that are worth keeping.
type pixels struct {
	image       image.Image
	fingerprint string
	thumbnail   func() *grid
	colors      func() *Colors
	detail      func() detail
}

func pixelsOf(m image.Image) *pixels {
	p := &pixels{image: m}
	p.thumbnail = sync.OnceValue(func() *grid { return thumbnailOf(m) })
	p.colors = sync.OnceValue(func() *Colors { return colorsOf(m) })
	p.detail = sync.OnceValue(func() detail { return detailOf(m) })
	return p
}

// CheckSize refuses a picture before it is decoded.
func CheckSize(width, height int) error {
	if width <= 0 || height <= 0 {
		return fmt.Errorf("has no pixels: it is %d by %d", width, height)
	}
	if width > MaxPixels/height || max(width, height) > 1<<19 {
		return fmt.Errorf("is too large: it has %d by %d pixels, and the limit is %d million, or %d a side", width, height, MaxPixels/1_000_000, 1<<19)
	}
	return nil
}

// New describes an image that is not empty, and that nothing changes afterwards.
func New(m image.Image) *Picture {
	p := pixelsOf(m)
	p.fingerprint = fingerprint.Encode(p.thumbnail().resized(printCells, printCells).bytes())
	return &Picture{Width: m.Bounds().Dx(), Height: m.Bounds().Dy(), Fingerprint: p.fingerprint, original: p}
}

// current is the pixels as the facts have them: the fingerprint's own grid once that has been edited.
func (p *Picture) current() *pixels {
	if p.original != nil && p.original.fingerprint == p.Fingerprint {
		return p.original
	}
	m := image.NewRGBA(image.Rect(0, 0, printCells, printCells))
	m.Pix = fingerprint.Decode(p.Fingerprint, len(m.Pix))
	return pixelsOf(m)
}

// sized is the current pixels at the stated size.
func (p *Picture) sized() image.Image {
	m := p.current().image
	from, width, height := m.Bounds().Size(), max(p.Width, 1), max(p.Height, 1)
	if from == image.Pt(width, height) || CheckSize(width, height) != nil {
		return m
	}
	return remap(m, width, height, func(x, y int) (int, int) { return x * from.X / width, y * from.Y / height })
}

func (p *Picture) at(x, y int) (color.NRGBA, error) {
	if x < 0 || y < 0 || x >= p.Width || y >= p.Height {
		return color.NRGBA{}, fmt.Errorf("(%d, %d) is outside the picture, which is %d by %d", x, y, p.Width, p.Height)
	}
	m := p.current().image
	b := m.Bounds()
	return color.NRGBAModel.Convert(m.At(b.Min.X+x*b.Dx()/p.Width, b.Min.Y+y*b.Dy()/p.Height)).(color.NRGBA), nil
}

// Pixel is the colour at a point.
func (p *Picture) Pixel(x, y int) (string, error) {
	c, err := p.at(x, y)
	return Hex(c.R, c.G, c.B), err
}

// OpacityAt is the opacity at a point.
func (p *Picture) OpacityAt(x, y int) (float64, error) {
	c, err := p.at(x, y)
	return float64(c.A) / 255, err
}

// Hex spells a colour.
func Hex(r, g, b uint8) string { return fmt.Sprintf("#%02X%02X%02X", r, g, b) }

// Checksum hashes the size and the pixels. What lies under full transparency does not count.
func (p *Picture) Checksum() string {
	hash := sha256.New()
	fmt.Fprintln(hash, p.Width, p.Height)
	var visible []byte
	for _, row := range rows(p.current().image) {
		visible = append(visible[:0], row...)
		for x := 0; x < len(visible); x += 4 {
			if visible[x+3] == 0 {
				clear(visible[x : x+3])
			}
		}
		hash.Write(visible)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
