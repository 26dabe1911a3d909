package xlsx

import (
	"fmt"
	"strconv"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
)

func (b *book) readStrings() error {
	part := b.relations.First("sharedStrings")
	if !b.pack.Has(part) {
		return nil // a cell that needs one says so
	}
	return b.pack.Stream(part, func(p *xmlpull.Parser) {
		for p.Child(1) {
			if string(p.Name()) == "si" {
				b.strings = append(b.strings, textValue(richText(p)))
			}
			if len(b.strings) > maxCells {
				p.Fail(fmt.Errorf("it is past the limit of %d texts", maxCells))
			}
		}
	})
}

// textValue is the value of a cell that holds the text. Apps differ on whether an empty one is stored at all.
func textValue(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// richText joins the runs of a string item, leaving out its phonetic guide.
func richText(p *xmlpull.Parser) string {
	var text strings.Builder
	for depth := p.Depth(); p.Child(depth); {
		switch string(p.Name()) {
		case "t":
			text.Write(p.Text())
		case "r":
			for p.Child(depth + 1) {
				if string(p.Name()) == "t" {
					text.Write(p.Text())
				}
			}
		}
	}
	return unescape(text.String())
}

// unescape decodes _xHHHH_, which is how the format spells the characters that XML cannot hold.
func unescape(text string) string {
	const length = len("_x000D_")
	if !strings.Contains(text, "_x") {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if rest := text[i:]; len(rest) >= length && rest[:2] == "_x" && rest[length-1] == '_' {
			if code, err := strconv.ParseUint(rest[2:length-1], 16, 16); err == nil {
				out.WriteRune(rune(code))
				i += length - 1
				continue
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
