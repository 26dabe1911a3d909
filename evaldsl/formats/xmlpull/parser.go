// Package xmlpull reads XML quickly and within limits: as a stream of elements, or as a small tree.
// It expands no entity that a document declares and fetches nothing. It imports reader only.
package xmlpull

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"deskstudio/evaldsl/reader"
)

// The limits, far above what apps write.
const (
	MaxDepth      = 512
	MaxAttributes = 1024
)

// Parser walks the elements of a document:
//
//	for depth := p.Depth(); p.Child(depth); { ... }
//
// visits each child of the current element, skipping whatever of it the body did not read. Check Err at the end.
type Parser struct {
	lexer *xml.Lexer
	open  [][]byte // the names of the elements that have started and not ended
	attrs []attribute
	void  bool // the current element was written <so/>, and its end is still to be reported
	text  []byte
	nodes int
	done  bool
	err   error
}

type attribute struct{ name, value []byte }

type event int

const (
	finished event = iota
	started
	ended
	characters
	rawCharacters
)

// New starts before the root element. The parser owns data, and may write to it.
func New(data []byte) *Parser {
	p := &Parser{}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		data, p.err = reader.UTF8(data)
	}
	p.lexer = xml.NewLexer(parse.NewInputBytes(data))
	return p
}

// Err is why the document ended early, if it did.
func (p *Parser) Err() error { return p.err }

// Fail ends the walk with err, unless it has an error already.
func (p *Parser) Fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Depth is 1 in the root element.
func (p *Parser) Depth() int { return len(p.open) }

// Root moves to the root element, and reports whether there is one.
func (p *Parser) Root() bool {
	if !p.Child(0) {
		p.Fail(errors.New("it holds no XML"))
	}
	return p.err == nil
}

// Child moves to the next child of the element at depth, and is false once that element has ended.
func (p *Parser) Child(depth int) bool {
	for len(p.open) >= depth {
		switch e := p.next(); {
		case e == finished:
			return false
		case e == started && len(p.open) == depth+1:
			return true
		}
	}
	return false
}

// Name is the current element's name without its prefix. `switch string(p.Name())` does not allocate.
func (p *Parser) Name() []byte { return local(p.open[len(p.open)-1]) }

func local(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

// Attr is the value of an attribute of the element that has just started, by its name as written, or nil.
func (p *Parser) Attr(name string) []byte {
	for i := range p.attrs {
		if a := &p.attrs[i]; string(a.name) == name {
			return unescape(a.value)
		}
	}
	return nil
}

// Text reads to the end of the current element, and gives all the text in it. The caller must not change it.
func (p *Parser) Text() []byte {
	var text []byte
	for depth := len(p.open); len(p.open) >= depth; {
		switch e := p.next(); {
		case e == finished:
			return nil
		case e >= characters && text == nil:
			text = p.characters(e)
			text = text[:len(text):len(text)] // so that more text is added to a copy
		case e >= characters:
			text = append(text, p.characters(e)...)
		}
	}
	return text
}

func (p *Parser) characters(e event) []byte {
	text := p.text
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if e == rawCharacters {
		return text
	}
	return unescape(text)
}

func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return []byte(html.UnescapeString(string(text)))
}

func (p *Parser) next() event {
	if p.void && p.err == nil {
		p.void, p.open = false, p.open[:len(p.open)-1]
		return ended
	}
	for p.err == nil && !p.done {
		switch token, _ := p.lexer.Next(); token {
		case xml.StartTagToken:
			if p.start(); p.err == nil {
				return started
			}
		case xml.EndTagToken:
			if n := len(p.open); n > 0 && bytes.Equal(p.open[n-1], p.lexer.Text()) {
				p.open = p.open[:n-1]
				return ended
			}
			p.err = fmt.Errorf("its XML has a stray end tag %.40q", p.lexer.Text())
		case xml.TextToken:
			p.text = p.lexer.Text()
			return characters
		case xml.CDATAToken:
			p.text = p.lexer.Text()
			return rawCharacters
		case xml.ErrorToken:
			p.stop()
		}
	}
	return finished
}

func (p *Parser) stop() {
	switch p.done = true; {
	case !errors.Is(p.lexer.Err(), io.EOF):
		p.err = errors.New("its XML holds a NUL byte")
	case len(p.open) > 0:
		p.err = errors.New("its XML is cut short")
	}
}

func (p *Parser) start() {
	if p.open, p.attrs = append(p.open, p.lexer.Text()), p.attrs[:0]; len(p.open) > MaxDepth {
		p.err = fmt.Errorf("its XML is nested more than %d deep", MaxDepth)
	}
	for p.err == nil {
		switch token, _ := p.lexer.Next(); token {
		case xml.AttributeToken:
			value := p.lexer.AttrVal()
			if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') {
				value = value[1 : len(value)-1]
			}
			if p.attrs = append(p.attrs, attribute{p.lexer.Text(), value}); len(p.attrs) > MaxAttributes {
				p.err = fmt.Errorf("its XML has an element with more than %d attributes", MaxAttributes)
			}
		case xml.ErrorToken:
			p.stop()
		default:
			p.void = token == xml.StartTagCloseVoidToken
			return
		}
	}
}
