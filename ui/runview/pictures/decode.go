package pictures

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"golang.org/x/image/draw"

	"deskstudio/model"
)

// maxPixels is above an 8K screen. A run may be a stranger's, and a small PNG can claim any size.
const maxPixels = 8192 * 8192

func decode(store *model.Store, request Request) (Picture, error) {
	whole, err := read(store, request.Hash)
	if err != nil {
		return Picture{}, err
	}
	shows := request.Crop.Intersect(whole.Rect)
	if other, err := read(store, request.Unlike); err == nil {
		if centre, differ := mostChanged(whole, other); differ {
			shows = Around(centre, request.Crop.Size(), whole.Rect)
		}
	}
	if shows.Empty() {
		shows = whole.Rect
	}
	return Picture{Pixels: shrink(whole, shows, request.Fit), Shows: shows}, nil
}

func read(store *model.Store, hash model.Hash) (*image.RGBA, error) {
	data, err := store.Read(hash)
	if err != nil {
		return nil, err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if config.Width*config.Height > maxPixels {
		return nil, fmt.Errorf("a picture of %dx%d pixels is too large to show", config.Width, config.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	pixels, ok := decoded.(*image.RGBA)
	if !ok {
		pixels = image.NewRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	}
	return pixels, nil
}

// shrink halves cheaply while that averages every pixel, and spends the good filter on the rest.
func shrink(src image.Image, part image.Rectangle, fit image.Point) *image.RGBA {
	scale := min(1, float64(fit.X)/float64(part.Dx()), float64(fit.Y)/float64(part.Dy()))
	size := image.Pt(max(1, int(float64(part.Dx())*scale+0.5)), max(1, int(float64(part.Dy())*scale+0.5)))
	for part.Dx() >= 3*size.X && part.Dy() >= 3*size.Y {
		half := image.NewRGBA(image.Rectangle{Max: part.Size().Div(2)})
		draw.ApproxBiLinear.Scale(half, half.Rect, src, part, draw.Src, nil)
		src, part = half, half.Rect
	}
	dst := image.NewRGBA(image.Rectangle{Max: size})
	if size == part.Size() {
		draw.Copy(dst, image.Point{}, src, part, draw.Src, nil)
	} else {
		draw.BiLinear.Scale(dst, dst.Rect, src, part, draw.Src, nil)
	}
	return dst
}
