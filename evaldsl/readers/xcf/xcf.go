// Package xcf reads GIMP's own files. It imports facts, reader and picture.
package xcf

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/reader"
)

const (
	signature     = "gimp xcf "
	newestVersion = 23
	maxLayers     = 10_000
	// maxPixels bounds all layers and masks together.
	maxPixels = 250_000_000
)

// Reader is xcf(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "xcf", Format: "a GIMP image", Extensions: []string{".xcf"},
		Detect:  func(in *reader.Input) bool { return bytes.HasPrefix(in.Head(), []byte(signature)) },
		Help:    "A GIMP image with its layers.",
		Example: `xcf("~/poster.xcf").layers["Mist"].opacity == 40 and not xcf("~/poster.xcf").layers["Grid"].visible`,
	}, func(in *reader.Input) (*Canvas, error) {
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		f := &file{data: data}
		err = f.read()
		in.Weight += 4*int64(f.pixels) + int64(len(f.Layers))<<19
		return &f.Canvas, err
	})
}

// Parse reads an image.
func Parse(data []byte) (*Canvas, error) {
	f := &file{data: data}
	return &f.Canvas, f.read()
}

type file struct {
	Canvas
	data          []byte
	err           error
	version       int
	float, linear bool
	compression   byte
	palette       []byte
	properties    int
	pixels        int
	undecoded     []plane
}

func (f *file) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *file) read() error {
	c := f.at(0)
	head := string(c.bytes(len(signature) + 5))
	if f.err != nil || head[:len(signature)] != signature {
		return errCutShort
	}
	if f.version, _ = strconv.Atoi(head[10:13]); f.version > newestVersion { // the first is called "file"
		return fmt.Errorf("is of XCF version %d, and %d is the newest that is read", f.version, newestVersion)
	}
	f.Width, f.Height = c.number(), c.number()
	f.Mode, f.Bits, f.DPI = map[int]string{0: "rgb", 1: "grey", 2: "indexed"}[c.number()], 8, 72
	if f.version >= 4 {
		f.setPrecision(c.number())
	}
	f.fail(picture.CheckSize(f.Width, f.Height))
	f.readImageProperties(c)
	var groups []string
	for _, layer := range c.pointers(maxLayers) {
		groups = f.readLayer(f.at(layer), groups)
	}
	for _, channel := range c.pointers(maxLayers) {
		f.readChannel(f.at(channel))
	}
	if f.version >= 18 {
		for _, path := range c.pointers(maxLayers) {
			f.Paths = append(f.Paths, f.at(path).text())
		}
	}
	// Only now that the sum of their sizes is known to be within the limit.
	for _, p := range f.undecoded {
		f.decode(p)
	}
	f.undecoded, f.data = nil, nil
	return f.err
}

// setPrecision reads GimpPrecision: hundreds for the type, and 0, 50 or 75 for the tone curve.
func (f *file) setPrecision(precision int) {
	f.Bits = map[int]int{1: 8, 2: 16, 3: 32, 5: 16, 6: 32, 7: 64}[precision/100]
	if f.float, f.linear = precision >= 500, precision%100 == 0; f.Bits == 0 || f.version < 7 {
		f.fail(errors.New("has a precision that no released GIMP writes"))
	}
}

func (f *file) readImageProperties(c *cursor) {
	for kind, p := range c.properties() {
		switch kind {
		case propColormap:
			f.palette = p.bytes(3 * p.number())
		case propCompression:
			f.compression = p.bytes(1)[0]
		case propResolution:
			f.DPI = p.float()
		case propGuides:
			for len(p.rest) >= 5 && len(f.Guides) < maxLayers {
				position := p.signed()
				f.Guides = append(f.Guides, &Guide{map[byte]string{1: "horizontal", 2: "vertical"}[p.bytes(1)[0]], position})
			}
		case propPaths:
			f.readOldPaths(p)
		case propVectors:
			f.readPaths(p)
		}
	}
}

func (f *file) readOldPaths(c *cursor) {
	c.number()
	for n := c.number(); n > 0 && f.err == nil; n-- {
		f.Paths = append(f.Paths, c.text())
		c.bytes(9)
		points, version := c.number(), c.number()
		c.bytes(4*min(max(version-1, 0), 2) + 12*points)
	}
}

func (f *file) readPaths(c *cursor) {
	c.bytes(8)
	for n := c.number(); n > 0 && f.err == nil; n-- {
		f.Paths = append(f.Paths, c.text())
		c.bytes(12)
		parasites, strokes := c.number(), c.number()
		for ; parasites > 0 && f.err == nil; parasites-- {
			c.parasite()
		}
		for ; strokes > 0 && f.err == nil; strokes-- {
			c.bytes(8)
			axes := min(c.number(), 6)
			c.bytes(c.number() * (4 + 4*axes))
		}
	}
}

func (f *file) readChannel(c *cursor) {
	c.bytes(8)
	name, selection := c.text(), false
	for kind := range c.properties() {
		selection = selection || kind == propSelection
	}
	if f.Selection = f.Selection || selection; !selection {
		f.Channels = append(f.Channels, name)
	}
}
