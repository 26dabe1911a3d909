// Package svg reads an SVG drawing as its elements, with computed styles and their places on the page.
// It imports facts, fault, reader, xmlpull, css and fingerprint.
package svg

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// maxWork bounds the points, properties and rules that are gone through, since clones can multiply a small file.
const maxWork = 20_000_000

// Reader is svg(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "svg", Format: "an SVG drawing", Extensions: []string{".svg"}, Detect: detect,
		Help:    "An SVG drawing. Styles are computed, and lengths are px on the page.",
		Example: `svg("~/beach.svg").elements["sun"].fill == "#FF8800" and svg("~/beach.svg").above("sun", "sky")`,
	}, func(in *reader.Input) (*Drawing, error) {
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		in.Weight += 20 * int64(len(data))
		return Parse(data)
	})
}

func detect(in *reader.Input) bool {
	head, _ := io.ReadAll(io.NewSectionReader(in, 0, 16<<10)) // room for a licence before the root
	if !bytes.Contains(head, []byte("svg")) && !bytes.Contains(head, []byte("s\x00v\x00g")) {
		return false
	}
	p := xmlpull.New(head)
	return p.Root() && string(p.Name()) == "svg" || p.Depth() == 1 && string(p.Name()) == "svg"
}

type builder struct {
	*Drawing
	byID   map[string]*xmlpull.Node
	rules  []rule
	styles map[*xmlpull.Node]style
	work   int
	err    error
}

// Parse reads a drawing. It may write to data.
func Parse(data []byte) (*Drawing, error) {
	root, err := xmlpull.Parse(data)
	if err != nil {
		return nil, err
	} else if root.Local() != "svg" {
		return nil, errors.New("is not an SVG drawing")
	}
	b := &builder{Drawing: &Drawing{Elements: []*Element{}}, byID: map[string]*xmlpull.Node{}, styles: map[*xmlpull.Node]style{}}
	b.plain = root.Namespace("inkscape:") == "" && root.Namespace("sodipodi:") == ""
	b.index(root)
	b.sortRules()
	page := b.readPage(root)
	b.readChildren(root, context{matrix: page, shown: true})
	b.readView(root.Find("namedview"), page)
	return b.Drawing, b.err
}

func (b *builder) spend(work int) bool {
	if b.work += work; b.work > maxWork && b.err == nil {
		b.err = fmt.Errorf("is too intricate: its clones, paths and styles come to more than %d million parts", maxWork/1_000_000)
	}
	return b.err == nil
}

func (b *builder) index(n *xmlpull.Node) {
	if id := n.Attr("id"); id != "" && b.byID[id] == nil {
		b.byID[id] = n
	}
	if n.Local() == "style" {
		b.addRules(n.Text())
	}
	for child := range n.All("") {
		b.index(child)
	}
}

// target is what url(#id) or #id refers to, or nil.
func (b *builder) target(reference string) *xmlpull.Node {
	_, id, _ := strings.Cut(reference, "#")
	if end := strings.IndexAny(id, `)"'`); end >= 0 {
		id = id[:end]
	}
	return b.byID[id]
}

func (b *builder) readPage(root *xmlpull.Node) matrix {
	box := numbers(root.Attr("viewBox"))
	if len(box) != 4 || box[2] <= 0 || box[3] <= 0 {
		box = []float64{0, 0, cmp.Or(length(root.Attr("width"), 0), 300), cmp.Or(length(root.Attr("height"), 0), 150)}
	}
	width, height := cmp.Or(length(root.Attr("width"), box[2]), box[2]), cmp.Or(length(root.Attr("height"), box[3]), box[3])
	b.Width, b.Height, b.ViewBox = round(width), round(height), box
	b.Unit = cmp.Or(strings.TrimLeft(root.Attr("width"), "0123456789. "), "px")
	b.Title = strings.TrimSpace(root.Find("title").Text())
	return viewport(root, width, height)
}

func (b *builder) readView(view *xmlpull.Node, page matrix) {
	if color := colorOf(view.Attr("pagecolor")); color != "#FFFFFF" {
		b.PageColor = color
	}
	for n := range view.All("guide") {
		at, normal := append(numbers(n.Attr("position")), 0, 0), append(numbers(n.Attr("orientation")), 0, 0)
		guide := &Guide{Orientation: "angled", Position: round(at[0] * page[0]), Label: n.Attr("label")}
		switch {
		case math.Abs(normal[0]) < 1e-6: // guides are stored with y up, whichever way the rulers run
			guide.Orientation, guide.Position = "horizontal", round(b.Height-at[1]*page[3])
		case math.Abs(normal[1]) < 1e-6:
			guide.Orientation = "vertical"
		}
		b.Guides = append(b.Guides, guide)
	}
}

var copySuffix = regexp.MustCompile(`(-\d+)+$`)

// madeUp reports whether an id looks like one that Inkscape gives to a new element or a duplicate.
func (b *builder) madeUp(id string) bool {
	if id == "" || numberedID.MatchString(id) {
		return true
	}
	original := copySuffix.ReplaceAllString(id, "")
	return original != id && b.byID[original] != nil
}

func round(v float64) float64 {
	if math.IsNaN(v) || math.Abs(v) > 1e15 {
		return 0
	}
	return math.Round(v*1e4)/1e4 + 0 // adding zero turns -0 into 0
}
