package pdf

import (
	"cmp"
	"encoding/hex"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/ledongthuc/pdf"
	"golang.org/x/text/unicode/norm"
)

const maxCode = 0xFFFF

// font says what each code of a string means, and how wide it is.
type font struct {
	bytes    int // in a code
	letters  map[int]string
	encoding pdf.TextEncoding // of a font that has no map of letters
	widths   map[int]float64  // in ems
	usual    float64
}

func (f *file) font(v pdf.Value) *font {
	key := v.String()
	if f.fonts[key] != nil {
		return f.fonts[key]
	}
	t := &font{bytes: 1, letters: map[int]string{}, widths: map[int]float64{}, usual: 0.5}
	if v.Key("Subtype").Name() == "Type0" {
		inner := v.Key("DescendantFonts").Index(0)
		t.bytes, t.usual = 2, cmp.Or(inner.Key("DW").Float64()/1000, 1)
		f.readWidths(t, inner.Key("W"))
	} else {
		first, widths, unit := int(v.Key("FirstChar").Int64()), v.Key("Widths"), cmp.Or(v.Key("FontMatrix").Index(0).Float64(), 0.001)
		for i := range min(widths.Len(), 256) {
			t.widths[first+i] = widths.Index(i).Float64() * unit
		}
	}
	if letters := v.Key("ToUnicode"); f.admit(letters) {
		f.readLetters(t, letters)
	} else {
		t.encoding = (&pdf.Font{V: v}).Encoder()
	}
	f.fonts[key] = t
	return t
}

// each visits a range of codes, and counts them as content, since a few bytes can name thousands.
func (f *file) each(first, last int, visit func(code int)) {
	for code := max(first, 0); code <= min(last, maxCode); code++ {
		f.inflated += 8
		visit(code)
	}
	f.require(f.inflated <= f.most(), "has fonts that are past the limit for its size")
}

func (f *file) readWidths(t *font, list pdf.Value) {
	for i := 0; i+1 < list.Len(); i += 2 {
		first, next := int(list.Index(i).Int64()), list.Index(i+1)
		if next.Kind() == pdf.Array {
			f.each(first, first+next.Len()-1, func(code int) { t.widths[code] = next.Index(code-first).Float64() / 1000 })
			continue
		}
		i++
		width := list.Index(i+1).Float64() / 1000
		f.each(first, int(next.Int64()), func(code int) { t.widths[code] = width })
	}
}

func number(raw string) (n int) {
	for i := range min(len(raw), 4) {
		n = n<<8 | int(raw[i])
	}
	return n
}

// readLetters reads a ToUnicode map. The library reads one only for some encodings, and searches it for every code.
func (f *file) readLetters(t *font, cmap pdf.Value) {
	text, _ := io.ReadAll(cmap.Reader()) // admit has read it
	for _, block := range mapBlock().FindAllSubmatch(text, -1) {
		words := mapWord().FindAllString(string(block[2]), -1)
		for string(block[1]) == "char" && len(words) >= 2 {
			t.letters[number(unhex(words[0]))], words = letter(words[1], 0), words[2:]
		}
		for string(block[1]) == "range" && len(words) >= 3 {
			first, list := number(unhex(words[0])), strings.SplitAfter(words[2], ">")
			f.each(first, number(unhex(words[1])), func(code int) {
				if words[2][0] == '<' {
					t.letters[code] = letter(words[2], code-first)
				} else if code-first < len(list) {
					t.letters[code] = letter(list[code-first], 0)
				}
			})
			words = words[3:]
		}
	}
}

var (
	mapBlock = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)beginbf(char|range)(.*?)endbf`) })
	mapWord  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<[^>]*>|\[[^\]]*\]`) })
)

func unhex(word string) string {
	digits := strings.Join(strings.Fields(strings.Trim(word[:min(len(word), 64)], "[<> \r\n\t")), "")
	raw, _ := hex.DecodeString(digits) // what comes before a wrong digit is kept
	return string(raw)
}

// letter decodes the UTF-16 of one code, with its last unit raised by offset. Ligatures are taken apart.
func letter(word string, offset int) string {
	raw := unhex(word)
	units := make([]uint16, len(raw)/2)
	for i := range units {
		if units[i] = uint16(number(raw[2*i : 2*i+2])); i == len(units)-1 {
			units[i] += uint16(offset)
		}
	}
	if len(units) == 1 && units[0] >= 0xFB00 && units[0] <= 0xFB06 {
		return norm.NFKC.String(string(rune(units[0])))
	}
	return string(utf16.Decode(units))
}

// decode gives a string's text, and how far it moves the pen.
func (t *font) decode(raw string, s *state) (string, float64) {
	var text strings.Builder
	var advance float64
	if t.encoding != nil {
		text.WriteString(t.encoding.Decode(raw))
	}
	for ; len(raw) >= t.bytes; raw = raw[t.bytes:] {
		code := number(raw[:t.bytes])
		text.WriteString(t.letters[code])
		width, known := t.widths[code]
		if !known {
			width = t.usual
		}
		if advance += width*s.size + s.charSpace; code == ' ' && t.bytes == 1 {
			advance += s.wordSpace
		}
	}
	return strings.ToValidUTF8(text.String(), "\uFFFD"), advance
}
