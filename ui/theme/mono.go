package theme

import (
	"bytes"
	"encoding/binary"
	"sync"

	"fyne.io/fyne/v2"
	stock "fyne.io/fyne/v2/theme"
)

// mono is Fyne's monospace font with more room below the line. Fyne rounds the baseline down and cuts the text off
// at the font's descent, which at our sizes loses the underscore.
var mono = sync.OnceValue(func() fyne.Resource {
	const directory, record, extra = 12, 16, 240 // the last in the font's 2,048 units to the em
	descentAt := map[string]uint32{"hhea": 6, "OS/2": 70}
	font, order := bytes.Clone(stock.DefaultTextMonospaceFont().Content()), binary.BigEndian
	for i := range int(order.Uint16(font[4:])) {
		table := font[directory+i*record:]
		if offset, ok := descentAt[string(table[:4])]; ok {
			descent := font[order.Uint32(table[8:])+offset:]
			order.PutUint16(descent, order.Uint16(descent)-extra)
		}
	}
	return fyne.NewStaticResource("mono.ttf", font)
})
