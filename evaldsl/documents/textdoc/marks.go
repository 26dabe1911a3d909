package textdoc

import "strings"

const (
	maxOpen   = 64      // marks that overlap
	maxMarked = 1 << 13 // bytes kept of the text that one marks
)

// Marks collects the text between the start and the end of a comment or the like, for a reader.
type Marks struct{ open map[string]*mark }

type mark struct {
	text strings.Builder
	done func(text string)
}

// Start opens a mark. At its End, done is given its text.
func (m *Marks) Start(id string, done func(text string)) {
	if m.open == nil {
		m.open = map[string]*mark{}
	}
	if len(m.open) < maxOpen {
		m.open[id] = &mark{done: done}
	}
}

// Mark adds text to every open mark.
func (m *Marks) Mark(text string) {
	for _, open := range m.open {
		if open.text.Len() < maxMarked {
			open.text.WriteString(strings.ToValidUTF8(text[:min(len(text), maxMarked)], ""))
		}
	}
}

// End closes a mark, if it is open.
func (m *Marks) End(id string) {
	if open := m.open[id]; open != nil {
		open.done(open.text.String())
		delete(m.open, id)
	}
}
