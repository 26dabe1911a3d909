package editor

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"deskstudio/evaldsl/assist"
	"deskstudio/ui/kit"
)

// pause lets a burst of keys ask once.
const pause = 30 * time.Millisecond

// completer is the list of what could be typed at the caret.
type completer struct {
	editor *Editor
	assist.Completion
	chosen  int
	menu    *menu
	float   *kit.Float
	loading kit.Latest[assist.Completion]
}

func newCompleter(e *Editor) *completer { return &completer{editor: e} }

func (c *completer) showing() bool { return c.float != nil && c.float.Showing() }

// open asks for completions. Until they come, the list that is showing is narrowed, so that no key can take a stale one.
func (c *completer) open(asked bool) {
	e := c.editor
	if e.Assistant == nil {
		return
	}
	if c.showing() {
		if e.caret < c.From {
			c.Items = nil
		} else {
			c.Items = assist.Filter(c.Items, c.typed())
		}
		c.show(asked)
	}
	now, assistant := e.state, e.Assistant
	c.loading.Delay = pause
	c.loading.Load(func(ctx context.Context) (assist.Completion, error) {
		return assistant().Complete(ctx, now.text, now.caret), nil
	}, func(found assist.Completion, _ error) {
		c.Completion = found
		c.show(asked)
	})
}

func (c *completer) typed() string { return string(c.editor.text[c.From:c.editor.caret]) }

// show keeps the list away once a name has been typed in full, so that Enter then starts a new line.
func (c *completer) show(asked bool) {
	if len(c.Items) == 0 || !asked && c.Items[0].Insert == c.typed() {
		c.hide()
		return
	}
	if c.menu == nil {
		c.menu = newMenu(c.accept)
		c.float = kit.NewFloat(c.menu)
	}
	c.choose(0)
}

func (c *completer) choose(i int) {
	c.chosen = (i + len(c.Items)) % len(c.Items)
	c.menu.show(c.Items, c.chosen)
	c.float.ShowAt(c.editor, c.editor.page.point(c.From).SubtractXY(labelInset, 0), rowHeight, menuWidth)
}

func (c *completer) hide() {
	if c.float != nil {
		c.float.Hide()
	}
}

func (c *completer) close() {
	c.loading.Cancel()
	c.hide()
}

// key reports whether the list had a use for a key.
func (c *completer) key(name fyne.KeyName) bool {
	if !c.showing() {
		return false
	}
	switch name {
	case fyne.KeyUp, fyne.KeyDown:
		c.loading.Cancel()
		c.choose(c.chosen + directions[name])
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeyTab:
		c.accept(c.chosen)
	case fyne.KeyEscape:
		c.close()
	default:
		return false
	}
	return true
}

func (c *completer) accept(i int) {
	e, item := c.editor, c.Items[i]
	c.close()
	e.edited(e.replace(c.From, min(e.caret+c.Rest, len(e.text)), item.Insert, ""))
	if item.Kind == assist.Keyword && strings.HasSuffix(item.Insert, ".") {
		c.open(false)
	}
}
