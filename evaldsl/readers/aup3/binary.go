package aup3

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"deskstudio/evaldsl/formats/xmlpull"
)

// The kinds of field in Audacity's binary XML. Those from fieldStart to fieldDouble begin with the number of a name.
const (
	fieldCharSize = iota
	fieldStart
	fieldEnd
	fieldString
	fieldInt
	fieldBool
	fieldLong
	fieldLongLong
	fieldSize
	fieldFloat
	fieldDouble
	fieldData
	fieldRaw
	fieldPush
	fieldPop
	fieldName
)

var (
	little      = binary.LittleEndian
	errCutShort = errors.New("has a project record that is cut short")
)

type decoder struct {
	rest     []byte
	err      error
	encoding encoding.Encoding
	names    map[uint16]string
	stacked  []map[uint16]string
	at       *xmlpull.Node
	depth    int
}

// decodeXML reads a dictionary of names followed by the document that uses it.
func decodeXML(data []byte) (*xmlpull.Node, error) {
	top := &xmlpull.Node{}
	d := &decoder{rest: data, encoding: unicode.UTF8, names: map[uint16]string{}, at: top}
	for fields := 0; len(d.rest) > 0 && d.err == nil; fields++ {
		if d.field(d.take(1)[0]); fields > xmlpull.MaxNodes || d.depth > xmlpull.MaxDepth {
			return nil, errors.New("has a project record that is too large or too deeply nested")
		}
	}
	if d.err == nil && (d.at != top || top.Find("project") == nil) {
		d.err = errCutShort
	}
	return top.Find("project"), d.err
}

func (d *decoder) take(n int) []byte {
	if n > len(d.rest) {
		d.rest, d.err = nil, errCutShort
		return make([]byte, 12)
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) text(size int) string {
	text, _ := d.encoding.NewDecoder().Bytes(d.take(size)) // what cannot be decoded is replaced
	return string(text)
}

func (d *decoder) field(kind byte) {
	var name string
	if kind >= fieldStart && kind <= fieldDouble {
		name = d.names[little.Uint16(d.take(2))]
	}
	switch {
	case kind == fieldCharSize:
		switch d.take(1)[0] {
		case 2:
			d.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
		case 4:
			d.encoding = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
		}
	case kind == fieldName:
		number := little.Uint16(d.take(2))
		d.names[number] = d.text(int(little.Uint16(d.take(2))))
	case kind == fieldStart:
		child := &xmlpull.Node{Name: name, Parent: d.at}
		d.at.Children = append(d.at.Children, child)
		d.at, d.depth = child, d.depth+1
	case kind == fieldEnd && d.depth > 0:
		d.at, d.depth = d.at.Parent, d.depth-1
	case kind >= fieldString && kind <= fieldDouble && len(d.at.Attrs) < xmlpull.MaxAttributes:
		d.at.Attrs = append(d.at.Attrs, xmlpull.Attr{Name: name, Value: d.value(kind)})
	case kind == fieldData || kind == fieldRaw:
		d.take(int(little.Uint32(d.take(4))))
	case kind == fieldPush && len(d.stacked) < xmlpull.MaxDepth:
		d.stacked, d.names = append(d.stacked, d.names), map[uint16]string{}
	case kind == fieldPop && len(d.stacked) > 0:
		d.stacked, d.names = d.stacked[:len(d.stacked)-1], d.stacked[len(d.stacked)-1]
	default:
		d.err = fmt.Errorf("has a damaged project record: a field of kind %d is out of place", kind)
	}
}

func (d *decoder) value(kind byte) string {
	var number float64
	switch kind {
	case fieldString:
		return d.text(int(little.Uint32(d.take(4))))
	case fieldBool:
		return strconv.Itoa(int(d.take(1)[0]))
	case fieldLongLong:
		return strconv.FormatInt(int64(little.Uint64(d.take(8))), 10)
	case fieldFloat: // each is followed by how many digits to show
		number = float64(math.Float32frombits(little.Uint32(d.take(8))))
	case fieldDouble:
		number = math.Float64frombits(little.Uint64(d.take(12)))
	default:
		number = float64(int32(little.Uint32(d.take(4))))
	}
	if !(math.Abs(number) < 1e15) {
		number = 0
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
