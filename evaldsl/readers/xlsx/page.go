package xlsx

import (
	"cmp"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

var papers = map[int]string{1: "Letter", 3: "Tabloid", 5: "Legal", 8: "A3", 9: "A4", 11: "A5"}

func page(sheet *xmlpull.Node) spreadsheet.Page {
	setup, margins := sheet.Find("pageSetup"), sheet.Find("pageMargins")
	p := spreadsheet.Page{
		Orientation: "portrait", Paper: papers[setup.Int("paperSize")], Scale: cmp.Or(setup.Int("scale"), 100),
		Gridlines: sheet.Find("printOptions").Bool("gridLines"),
		Header:    marginText(sheet.Find("headerFooter", "oddHeader").Text()), Footer: marginText(sheet.Find("headerFooter", "oddFooter").Text()),
	}
	if setup.Attr("orientation") == "landscape" {
		p.Orientation = "landscape"
	}
	if sheet.Find("sheetPr", "pageSetUpPr").Bool("fitToPage") {
		pages := func(name string) int { return integer([]byte(cmp.Or(setup.Attr(name), "1"))) }
		p.Scale, p.FitWidth, p.FitHeight = 0, pages("fitToWidth"), pages("fitToHeight")
	}
	margin := func(name string, usual float64) float64 {
		if margins == nil {
			return usual
		}
		return drawing.Round(margins.Float(name) * 72)
	}
	p.MarginTop, p.MarginBottom, p.MarginLeft, p.MarginRight = margin("top", 72), margin("bottom", 72), margin("left", 54), margin("right", 54)
	if p.Header != (spreadsheet.Margin{}) {
		p.MarginTop = margin("header", 36)
	}
	if p.Footer != (spreadsheet.Margin{}) {
		p.MarginBottom = margin("footer", 36)
	}
	return p
}

var marginCodes = map[byte]string{'P': "{PAGE}", 'N': "{NUMPAGES}", 'D': "{DATE}", 'T': "{TIME}", 'A': "{SHEET}", 'F': "{FILE}", '&': "&"}

// marginText drops the codes that format a header or footer.
func marginText(code string) spreadsheet.Margin {
	var parts [3]strings.Builder
	for at := 1; code != ""; {
		text, rest, _ := strings.Cut(code, "&")
		if parts[at].WriteString(text); rest == "" {
			break
		}
		switch code = rest[1:]; rest[0] {
		case 'L', 'C', 'R':
			at = strings.IndexByte("LCR", rest[0])
		case '"':
			_, code, _ = strings.Cut(code, `"`)
		case 'K':
			code = code[min(6, len(code)):]
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			code = strings.TrimLeft(code, "0123456789")
		default:
			parts[at].WriteString(marginCodes[rest[0]])
		}
	}
	text := func(i int) string { return strings.TrimSpace(parts[i].String()) }
	return spreadsheet.Margin{Left: text(0), Center: text(1), Right: text(2)}
}
