// Package raster reads PNG, JPEG, GIF, BMP, TIFF and WebP images, and the text that they show.
// It imports model, reader, outside and picture.
package raster

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // each of these registers its format
	_ "image/jpeg"
	_ "image/png"
	"io"
	"strings"

	_ "golang.org/x/image/bmp" // as above
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/reader"
)

// Image is an image file.
type Image struct {
	Format  string  `expr:"format" help:"What the content is, whatever the name says: png, jpeg, gif, bmp, tiff or webp."`
	Mode    string  `expr:"mode" help:"How colours are stored: rgb, grey, indexed or cmyk."`
	Alpha   bool    `expr:"alpha" fact:"incidental" help:"Whether there is an alpha channel, used or not. See colors.transparent."`
	Bits    int     `expr:"bits" fact:"incidental" help:"The bits of a channel: 8 or 16."`
	Quality int     `expr:"quality" fact:"sparse,tol=15" help:"A JPEG's quality from 1 to 100, worked out from its tables; otherwise 0."`
	DPI     float64 `expr:"dpi" fact:"incidental" help:"The pixels to an inch that a PNG or JPEG states, or 0."`
	picture.Picture
}

// Reader is image(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "image", Format: "an image", Detect: detect,
		Extensions: []string{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"},
		Help:       "A PNG, JPEG, GIF, BMP, TIFF or WebP image; of an animation, the first frame.",
		Example:    `image("~/logo.png").format == "png" and image("~/logo.png").region(0, 0, 8, 8).colors.brightness >= 0`,
	}, func(in *reader.Input) (*Image, error) {
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		doc, err := Decode(data)
		if err == nil {
			in.Weight += int64(doc.Width*doc.Height*doc.Bits/2) + 1<<20
		}
		return doc, err
	})
}

func detect(in *reader.Input) bool {
	head := string(in.Head())
	for _, signature := range []string{"\x89PNG\r\n\x1a\n", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"} {
		if strings.HasPrefix(head, signature) {
			return true
		}
	}
	return len(head) >= 12 && (head[:2] == "BM" && head[6:10] == "\x00\x00\x00\x00" || head[:4] == "RIFF" && head[8:12] == "WEBP")
}

func damaged(err error) error {
	if text := err.Error(); errors.Is(err, io.ErrUnexpectedEOF) || strings.Contains(text, "EOF") || strings.Contains(text, "not enough") || strings.Contains(text, "short Huffman") {
		return errors.New("is cut short")
	}
	return fmt.Errorf("cannot be decoded: %w", err)
}

func checkSize(data []byte) error {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return damaged(err)
	}
	return picture.CheckSize(config.Width, config.Height)
}

// Decode reads an image, all of it, so that one that is cut short does not pass on its header.
func Decode(data []byte) (*Image, error) {
	if err := checkSize(data); err != nil {
		return nil, err
	}
	m, format, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	if err := picture.CheckSize(m.Bounds().Dx(), m.Bounds().Dy()); err != nil {
		return nil, err
	}
	doc := &Image{Format: format, Mode: "rgb", Bits: 8, Picture: *picture.New(m)}
	doc.describe(m)
	switch format {
	case "png":
		doc.readPNG(data)
	case "jpeg":
		doc.readJPEG(data)
	}
	return doc, nil
}

func (doc *Image) describe(m image.Image) {
	if opaque, ok := m.(interface{ Opaque() bool }); ok {
		doc.Alpha = !opaque.Opaque()
	}
	if _, indexed := m.(*image.Paletted); indexed {
		doc.Mode = "indexed"
		return
	}
	switch m.ColorModel() {
	case color.GrayModel:
		doc.Mode = "grey"
	case color.Gray16Model:
		doc.Mode, doc.Bits = "grey", 16
	case color.CMYKModel:
		doc.Mode = "cmyk"
	case color.RGBA64Model:
		doc.Bits = 16
	case color.NRGBA64Model:
		doc.Alpha, doc.Bits = true, 16
	case color.NRGBAModel, color.NYCbCrAModel:
		doc.Alpha = true
	}
}
