package picture

import (
	"image"
	"image/draw"
	"iter"
)

// rowReader gives an image's rows as R, G, B and A, not premultiplied. A row is valid until the next, and read-only.
func rowReader(m image.Image) func(y int) []byte {
	b := m.Bounds()
	if direct, ok := m.(*image.NRGBA); ok {
		return func(y int) []byte { return direct.Pix[y*direct.Stride:][:4*b.Dx()] }
	}
	line := image.NewRGBA(image.Rect(0, 0, b.Dx(), 1))
	return func(y int) []byte {
		draw.Draw(line, line.Rect, m, image.Pt(b.Min.X, b.Min.Y+y), draw.Src)
		for x := 0; x < len(line.Pix); x += 4 {
			if a := uint32(line.Pix[x+3]); a != 255 && a != 0 {
				for i := x; i < x+3; i++ {
					line.Pix[i] = uint8(min(255, (uint32(line.Pix[i])*255+a/2)/a))
				}
			}
		}
		return line.Pix
	}
}

func rows(m image.Image) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		row := rowReader(m)
		for y := range m.Bounds().Dy() {
			if !yield(y, row(y)) {
				return
			}
		}
	}
}

func luma(r, g, b uint8) uint32 {
	return (19595*uint32(r) + 38470*uint32(g) + 7471*uint32(b) + 1<<15) >> 16
}

// brightness is the image in grey, over black. A JPEG has it already.
func brightness(m image.Image) *image.Gray {
	size := image.Rectangle{Max: m.Bounds().Size()}
	switch m := m.(type) {
	case *image.YCbCr:
		return &image.Gray{Pix: m.Y, Stride: m.YStride, Rect: size}
	case *image.Gray:
		return &image.Gray{Pix: m.Pix, Stride: m.Stride, Rect: size}
	}
	grey := image.NewGray(size)
	for y, row := range rows(m) {
		out := grey.Pix[y*grey.Stride:][:size.Max.X]
		for x := range out {
			p := row[4*x : 4*x+4 : 4*x+4]
			out[x] = uint8(luma(p[0], p[1], p[2]) * uint32(p[3]) / 255)
		}
	}
	return grey
}

// NRGBA gives a picture's pixels, with (0, 0) at the top left. The caller must not change them.
func NRGBA(p *Picture) *image.NRGBA { return plain(p.sized()) }

func plain(m image.Image) *image.NRGBA {
	size := image.Rectangle{Max: m.Bounds().Size()}
	if direct, ok := m.(*image.NRGBA); ok {
		return &image.NRGBA{Pix: direct.Pix, Stride: direct.Stride, Rect: size}
	}
	out := image.NewNRGBA(size)
	for y, row := range rows(m) {
		copy(out.Pix[y*out.Stride:], row)
	}
	return out
}

// remap makes an image whose pixels come from the places in m that source names.
func remap(m image.Image, width, height int, source func(x, y int) (int, int)) *image.NRGBA {
	from := plain(m)
	to := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			sx, sy := source(x, y)
			*(*[4]byte)(to.Pix[y*to.Stride+4*x:]) = [4]byte(from.Pix[sy*from.Stride+4*sx:])
		}
	}
	return to
}
