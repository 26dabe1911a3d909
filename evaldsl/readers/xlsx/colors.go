package xlsx

import (
	"cmp"
	"strings"

	"github.com/xuri/excelize/v2"

	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

const (
	black = "#000000"
	white = "#FFFFFF"
)

// palette resolves the three ways in which a workbook names a colour.
type palette struct{ theme, indexed []string }

func newPalette(theme ooxml.Theme, styles *xmlpull.Node) palette {
	p := palette{indexed: excelize.IndexedColorMapping[:64]}
	// A workbook counts light before dark, although the theme lists dark first.
	for _, name := range strings.Fields("lt1 dk1 lt2 dk2 accent1 accent2 accent3 accent4 accent5 accent6 hlink folHlink") {
		p.theme = append(p.theme, theme.Scheme(name))
	}
	if own := styles.Find("colors", "indexedColors"); own != nil {
		p.indexed = nil
		for n := range own.All("rgbColor") {
			p.indexed = append(p.indexed, n.Attr("rgb"))
		}
	}
	return p
}

// of gives a colour as #RRGGBB. Apps ignore its alpha.
func (p palette) of(n *xmlpull.Node, automatic string) string {
	rgb := n.Attr("rgb")
	switch {
	case n.Attr("theme") != "":
		rgb = cmp.Or(item(p.theme, n.Int("theme")), rgb)
	case rgb == "" && n.Attr("indexed") != "":
		rgb = item(p.indexed, n.Int("indexed"))
	}
	if len(rgb) < 6 {
		return automatic
	}
	if tint := n.Float("tint"); tint != 0 {
		rgb = excelize.ThemeColor(rgb[len(rgb)-6:], tint)
	}
	return "#" + strings.ToUpper(rgb[len(rgb)-6:])
}
