package pdf

import (
	"math"

	"github.com/ledongthuc/pdf"
)

type matrix [6]float64

func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func shift(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y} }

func matrixOf(at func(int) pdf.Value) (m matrix) {
	for i := range m {
		m[i] = at(i).Float64()
	}
	return m
}

// state is the part of the graphics state that places text.
type state struct {
	ctm, text, line                            matrix
	font                                       *font
	size, scale, leading, charSpace, wordSpace float64
}

// canvas collects what one page draws.
type canvas struct {
	*file
	page   *Page
	pieces []piece
}

func (c *canvas) draw(content, resources pdf.Value, s state, depth int) {
	if c.require(depth < maxDepth, "is damaged: its forms draw one another without end"); !c.admit(content) {
		return
	}
	var saved []state
	fonts := map[string]*font{}
	pdf.Interpret(content, func(stack *pdf.Stack, op string) {
		var args [6]pdf.Value
		for stack.Len() > len(args) {
			stack.Pop()
		}
		for i := stack.Len() - 1; i >= 0; i-- {
			args[i] = stack.Pop()
		}
		switch op {
		case "q":
			saved = append(saved, s)
			c.require(len(saved) < 10_000, "is damaged: its drawing is nested too deep")
		case "Q":
			if n := len(saved) - 1; n >= 0 {
				s, saved = saved[n], saved[:n]
			}
		case "Tf":
			name := args[0].Name()
			if fonts[name] == nil {
				fonts[name] = c.font(resources.Key("Font").Key(name))
			}
			s.font, s.size = fonts[name], args[1].Float64()
		case "Do":
			c.object(resources.Key("XObject").Key(args[0].Name()), resources, s, depth)
		default:
			s.move(op, args)
			c.show(&s, op, args)
		}
	})
}

func (c *canvas) object(object, resources pdf.Value, s state, depth int) {
	switch object.Key("Subtype").Name() {
	case "Image":
		c.page.Images++
	case "Form":
		if m := object.Key("Matrix"); m.Len() == 6 {
			s.ctm = matrixOf(m.Index).then(s.ctm)
		}
		if own := object.Key("Resources"); !own.IsNull() {
			resources = own
		}
		c.draw(object, resources, s, depth+1)
	}
}

func (s *state) move(op string, args [6]pdf.Value) {
	startLine := func(m matrix) { s.line, s.text = m, m }
	switch x, y := args[0].Float64(), args[1].Float64(); op {
	case "cm":
		s.ctm = matrixOf(func(i int) pdf.Value { return args[i] }).then(s.ctm)
	case "BT":
		startLine(shift(0, 0))
	case "Tm":
		startLine(matrixOf(func(i int) pdf.Value { return args[i] }))
	case "TD":
		s.leading = -y
		fallthrough
	case "Td":
		startLine(shift(x, y).then(s.line))
	case `"`:
		s.wordSpace, s.charSpace = x, y
		fallthrough
	case "T*", "'":
		startLine(shift(0, -s.leading).then(s.line))
	case "TL":
		s.leading = x
	case "Tc":
		s.charSpace = x
	case "Tw":
		s.wordSpace = x
	case "Tz":
		s.scale = x / 100
	}
}

func (c *canvas) show(s *state, op string, args [6]pdf.Value) {
	switch op {
	case "Tj", "'":
		c.write(s, args[0].RawString())
	case `"`:
		c.write(s, args[2].RawString())
	case "TJ":
		for i := range args[0].Len() {
			item := args[0].Index(i)
			c.write(s, item.RawString())
			s.text = shift(-item.Float64()/1000*s.size*s.scale, 0).then(s.text)
		}
	}
}

func (c *canvas) write(s *state, raw string) {
	if raw == "" || s.font == nil {
		return
	}
	text, advance := s.font.decode(raw, s)
	from := s.text.then(s.ctm)
	s.text = shift(advance*s.scale, 0).then(s.text)
	to := s.text.then(s.ctm)
	c.inflated += int64(len(text))
	c.require(len(c.pieces) < maxPieces && c.inflated < 2*c.most(), "has a page with too much text")
	c.pieces = append(c.pieces, piece{text, from[4], from[5], to[4], to[5], math.Abs(s.size) * math.Hypot(from[2], from[3])})
}
