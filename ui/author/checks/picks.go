package checks

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// picks is a searchable list of things to insert. Only the rows in view exist.
type picks struct {
	search  *kit.Entry
	list    *widget.List
	note    *kit.Text // in place of an empty list
	content fyne.CanvasObject
}

// pickRow is a row of two lines.
type pickRow struct {
	widget.BaseWidget
	first, second *kit.Text
}

func (r *pickRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(kit.Pad(theme.Gap, 4, kit.Column(2, r.first, r.second)))
}

func newPicks(hint string, tools fyne.CanvasObject, count func() int, first func() *kit.Text, fill func(int, *pickRow), picked func(int)) *picks {
	p := &picks{search: kit.NewEntry(hint), note: kit.Muted("").Wrap()}
	p.list = widget.NewList(count, func() fyne.CanvasObject {
		row := &pickRow{first: first(), second: kit.Code("").Clip()}
		row.ExtendBaseWidget(row)
		return row
	}, func(i int, row fyne.CanvasObject) { fill(i, row.(*pickRow)) })
	p.list.HideSeparators = true
	p.list.OnSelected = func(i int) {
		p.list.UnselectAll()
		picked(i)
	}
	p.search.OnSubmitted = func(string) {
		if count() > 0 {
			picked(0)
		}
	}
	p.content = kit.Column(0,
		kit.Pad(12, 10, kit.Column(theme.Gap, tools, p.search)), kit.Rule(),
		kit.Grow(container.NewStack(kit.Pad(4, 4, p.list), kit.Pad(theme.Margin, theme.Margin, kit.Column(0, p.note)))))
	return p
}

// shown redraws the list, and says note if it is empty.
func (p *picks) shown(note string) {
	p.note.SetText(note)
	kit.SetVisible(p.note, p.list.Length() == 0)
	p.list.Refresh()
}

// chooser is a button that offers choices in a menu.
func chooser(icon theme.Icon, tip string, choices func() []string, chosen func(string)) *kit.Button {
	button := kit.NewButton("", icon, nil).WithTip(tip)
	button.OnTapped = func() {
		var items []*fyne.MenuItem
		for _, choice := range choices() {
			items = append(items, fyne.NewMenuItem(choice, func() { chosen(choice) }))
		}
		button.ShowMenu(items...)
	}
	return button
}

// tail keeps the end of a text, which is what tells paths and addresses apart.
func tail(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return "…" + string(runes[len(runes)-most+1:])
	}
	return text
}
