package editor

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/evaldsl/assist"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const (
	menuRows                            = 8
	menuWidth, menuRow, menuPad float32 = 420, 24, 4
	labelInset                  float32 = 12
)

// menu draws the completions around the chosen one, and its help. It counts as focusable, so that a click on it
// leaves the keyboard with the editor.
type menu struct {
	widget.BaseWidget
	picked      func(i int)
	items       []assist.Item
	top, chosen int

	rows       [menuRows]menuLine
	help, more *kit.Text
	foot       *fyne.Container
	content    fyne.CanvasObject
}

type menuLine struct {
	*kit.Surface
	label, detail *kit.Text
}

func newMenu(picked func(int)) *menu {
	m := &menu{picked: picked, help: kit.Caption("").Lines(3), more: kit.Caption("")}
	list := kit.Column(0)
	for i := range m.rows {
		line := menuLine{label: kit.Code("").At(theme.SizeBody).UpTo(300), detail: kit.Caption("").Clip().Aligned(fyne.TextAlignTrailing)}
		line.Surface = kit.Rounded("", kit.Sized(0, menuRow, kit.Pad(labelInset-menuPad, 0, kit.Line(theme.Margin, line.label, kit.Grow(line.detail)))))
		m.rows[i] = line
		list.Add(line.Surface)
	}
	m.foot = kit.Column(0, kit.Rule(), kit.Pad(labelInset, 6, kit.TopLine(theme.Gap, kit.Grow(m.help), m.more)))
	m.content = kit.Column(0, kit.Pad(menuPad, menuPad, list), m.foot)
	m.ExtendBaseWidget(m)
	return m
}

func (m *menu) show(items []assist.Item, chosen int) {
	m.items, m.chosen, m.top = items, chosen, min(max(m.top, chosen-menuRows+1), chosen)
	m.draw()
}

func (m *menu) draw() {
	for i, line := range m.rows {
		if line.Hidden = m.top+i >= len(m.items); line.Hidden {
			continue
		}
		item := m.items[m.top+i]
		line.label.Set(item.Label, colorOf(item.Kind))
		line.detail.SetText(item.Detail)
		if line.Fill = ""; m.top+i == m.chosen {
			line.Fill = theme.Selected
		}
	}
	m.help.SetText(m.items[m.chosen].Help)
	if m.more.SetText(""); len(m.items) > menuRows {
		m.more.SetText(fmt.Sprintf("%d of %d", m.chosen+1, len(m.items)))
	}
	m.foot.Hidden = m.help.Text+m.more.Text == ""
	m.Refresh()
}

func (m *menu) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(m.content) }

func (m *menu) Tapped(event *fyne.PointEvent) {
	if row := int((event.Position.Y - menuPad) / menuRow); row < menuRows && m.top+row < len(m.items) {
		m.picked(m.top + row)
	}
}

func (m *menu) Scrolled(event *fyne.ScrollEvent) {
	m.top = max(min(m.top-int(event.Scrolled.DY/10), len(m.items)-menuRows), 0)
	m.draw()
}

func (*menu) FocusGained()            {}
func (*menu) FocusLost()              {}
func (*menu) TypedRune(rune)          {}
func (*menu) TypedKey(*fyne.KeyEvent) {}
