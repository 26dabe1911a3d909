package checks

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// section is one list of cards. A card stays with its item when items come, go or move.
type section struct {
	kind
	pane    *pane
	cards   []*card
	list    *fyne.Container
	content *fyne.Container
}

func newSection(p *pane, k kind) *section {
	s := &section{kind: k, pane: p, list: kit.Column(10)}
	s.content = headed(k.heading, k.hint, s.list)
	return s
}

func headed(heading, hint string, list fyne.CanvasObject) *fyne.Container {
	return kit.Column(theme.Gap, kit.Line(theme.Gap, kit.Caption(heading).In(theme.Text).Bold(), kit.Grow(kit.Caption(hint).Clip())), list)
}

func (s *section) saved() []item {
	items := make([]item, len(s.cards))
	for i, c := range s.cards {
		items[i] = c.saved
	}
	return items
}

// follow brings the cards in line with the task. A card that is being typed in outlives its item, and the next key
// brings the item back.
func (s *section) follow(task *model.Task) {
	items := s.get(task)
	cards := make([]*card, len(items))
	for i, j := range match(s.saved(), items) {
		if c := s.cards[i]; j >= 0 {
			cards[j] = c
		} else if c.typing {
			cards = append(cards, c)
		}
	}
	for i, it := range items {
		if cards[i] == nil {
			cards[i] = newCard(s)
		}
		cards[i].follow(it, len(task.Phases))
	}
	if !slices.Equal(cards, s.cards) {
		s.pane.closeCompletion()
		s.cards = cards
		objects := make([]fyne.CanvasObject, len(cards))
		for i, c := range cards {
			objects[i] = c.content
		}
		s.list.Objects = objects
		s.content.Hidden = len(cards) == 0
		s.pane.scroll.Refresh()
	}
	kit.SetVisible(s.content, len(cards) > 0)
}

func (s *section) annotate(problems model.Problems) {
	for i, c := range s.cards {
		field := s.field(i, c.saved)
		c.annotate(slices.DeleteFunc(slices.Clone(problems), func(p model.Problem) bool {
			return p.Field != field && !strings.HasPrefix(p.Field, field+".")
		}))
	}
}

// edit changes the list. It gives change the place of c's item as it is in the document now, or -1.
func (s *section) edit(label string, c *card, change func(items []item, at int) []item) error {
	was, i := s.saved(), c.index()
	return s.pane.Doc.Edit(label, func(t *model.Task) {
		items, at := s.get(t), -1
		if i >= 0 {
			at = match(was, items)[i]
		}
		s.set(t, change(items, at))
	})
}

func (s *section) add() { s.addNamed("") }

// addNamed adds an item with the keyboard in its name, and gives its card, or nil if the document refused.
func (s *section) addNamed(name string) *card {
	err := s.pane.Doc.Edit("Add a "+s.noun, func(t *model.Task) {
		items := s.get(t)
		for n := len(items) + 1; name == "" || slices.ContainsFunc(items, func(it item) bool { return it.Name == name }); n++ {
			name = fmt.Sprintf(s.stem, n)
		}
		s.set(t, append(items, item{Name: name}))
	})
	if s.pane.Shell.Fail(err); err != nil {
		return nil
	}
	s.pane.Shell.Window().Canvas().Unfocus()
	s.pane.Refresh()
	c := s.cards[len(s.cards)-1]
	s.pane.Shell.Window().Canvas().Focus(c.name)
	c.name.TypedShortcut(&fyne.ShortcutSelectAll{})
	s.pane.reveal(c.content, 0, c.content.Size().Height)
	return c
}

func (s *section) move(c *card, by int) {
	s.pane.Shell.Fail(s.edit("Move a "+s.noun, c, func(items []item, at int) []item {
		if to := at + by; at >= 0 && to >= 0 && to < len(items) {
			items[at], items[to] = items[to], items[at]
		}
		return items
	}))
}

func (s *section) remove(c *card) {
	c.typing = false
	gone, place := c.saved, c.index()
	err := s.edit("Delete a "+s.noun, c, func(items []item, at int) []item {
		if at < 0 {
			return items
		}
		return slices.Delete(items, at, at+1)
	})
	if s.pane.Shell.Fail(err); err != nil {
		return
	}
	// Undo in the toast is about this item, whatever has been edited since.
	s.pane.Shell.ToastAction(fmt.Sprintf("Deleted “%s”", gone.Name), "Undo", func() {
		s.pane.Shell.Fail(s.pane.Doc.Edit("Restore a "+s.noun, func(t *model.Task) {
			if items := s.get(t); !slices.Contains(items, gone) {
				s.set(t, slices.Insert(items, min(max(place, 0), len(items)), gone))
			}
		}))
	})
}
