// Package beforeafter shows the files that differ between two states, each in the forms that suit it.
// It imports the kit, model, evaldsl and workspace/sidebyside.
package beforeafter

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace/sidebyside"
)

// mostInMenu is how many files the menu offers; the arrows reach them all.
const mostInMenu = 25

// States is two states, and the files in which they differ.
type States struct {
	Before, After *model.Snapshot
	Files         []sidebyside.File
	Prober        evaldsl.Prober
}

// View shows one of the files at a time. Files are read in the background.
type View struct {
	states  States
	file    int
	form    string // the name of the one that the user chose last
	loading kit.Latest[*sidebyside.Comparison]

	picker, previous, next *kit.Button
	where                  *kit.Text
	happened               *kit.Chip
	tabs, body             *fyne.Container
	content                fyne.CanvasObject
}

// form is one way to show a comparison.
type form struct {
	name, count string
	draw        func() fyne.CanvasObject
}

// New returns a view of nothing.
func New() *View {
	v := &View{where: kit.Caption("").Clip(), happened: kit.NewChip("", theme.Muted), tabs: kit.Flow(2), body: container.NewStack()}
	v.picker = kit.NewButton("", theme.IconChevronDown, v.offerFiles).WithTip("Choose a file")
	v.previous = kit.IconButton(theme.IconChevronLeft, "Previous file", func() { v.open(v.file - 1) })
	v.next = kit.IconButton(theme.IconChevronRight, "Next file", func() { v.open(v.file + 1) })
	head := kit.Line(theme.Gap, v.picker, v.happened, kit.Grow(v.where), kit.Line(0, v.previous, v.next))
	v.content = kit.Pad(theme.Margin, 10, kit.Column(theme.Gap, head, v.tabs, kit.Grow(v.body)))
	return v
}

// Content is the view's widgets.
func (v *View) Content() fyne.CanvasObject { return v.content }

// Set shows states that differ in at least one file. It stays on the file that is showing, if that is among them.
func (v *View) Set(states States) {
	var showing sidebyside.File
	if v.file < len(v.states.Files) {
		showing = v.states.Files[v.file]
	}
	if states.Before == v.states.Before && states.After == v.states.After {
		return
	}
	v.states = states
	v.open(max(slices.IndexFunc(states.Files, func(f sidebyside.File) bool { return f.Path == showing.Path }), 0))
}

func (v *View) offerFiles() {
	var items []*fyne.MenuItem
	first := max(min(v.file-mostInMenu/2, len(v.states.Files)-mostInMenu), 0)
	for i := first; i < min(first+mostInMenu, len(v.states.Files)); i++ {
		items = append(items, &fyne.MenuItem{Label: model.ShortPath(v.states.Files[i].Path), Checked: i == v.file, Action: func() { v.open(i) }})
	}
	v.picker.ShowMenu(items...)
}

func (v *View) open(i int) {
	i = min(i, len(v.states.Files)-1)
	states, file := v.states, v.states.Files[i]
	v.file = i
	v.picker.Set(fmt.Sprintf("%.48s", path.Base(file.Path)), theme.IconChevronDown, kit.Normal)
	v.where.SetText(fmt.Sprintf("in %s · file %d of %d", model.ShortPath(path.Dir(file.Path)), i+1, len(states.Files)))
	v.previous.SetEnabled(i > 0)
	v.next.SetEnabled(i < len(states.Files)-1)
	switch {
	case file.Before.Kind == "":
		v.happened.Set("new", theme.Success)
	case file.After.Kind == "":
		v.happened.Set("deleted", theme.Danger)
	default:
		v.happened.Set("changed", theme.Accent)
	}
	v.tabs.Objects, v.body.Objects = nil, []fyne.CanvasObject{container.NewCenter(kit.NewStatus(theme.IconBusy, theme.Muted, "Comparing"))}
	v.content.Refresh()
	v.loading.Load(func(ctx context.Context) (*sidebyside.Comparison, error) {
		return sidebyside.Compare(ctx, states.Before, states.After, file, states.Prober)
	}, func(c *sidebyside.Comparison, err error) {
		if err != nil {
			c = &sidebyside.Comparison{Notes: []string{err.Error()}}
		}
		v.draw(c)
	})
}

func (v *View) draw(c *sidebyside.Comparison) {
	forms := formsOf(c)
	chosen := max(slices.IndexFunc(forms, func(f form) bool { return f.name == v.form }), 0)
	v.tabs.Objects = nil
	for i, f := range forms {
		v.tabs.Objects = append(v.tabs.Objects, kit.Tab(f.name, f.count, i == chosen, func() { v.form = f.name; v.draw(c) }))
	}
	page := kit.Column(theme.Gap)
	for _, note := range c.Notes[:min(len(c.Notes), 2)] {
		page.Add(kit.Notice(theme.IconWarning, theme.Warning, kit.Label(note)))
	}
	page.Add(kit.Grow(forms[chosen].draw()))
	v.body.Objects = []fyne.CanvasObject{page}
	v.content.Refresh()
}

func formsOf(c *sidebyside.Comparison) (forms []form) {
	for _, grid := range c.Grids {
		forms = append(forms, form{grid.Name, kit.Count(len(grid.Changed), "cell"), func() fyne.CanvasObject { return newGrids(grid) }})
	}
	if p := c.Pictures; p != nil {
		if p.BeforeSize.X > 0 && p.AfterSize.X > 0 {
			forms = append(forms, form{"Overlaid", "", func() fyne.CanvasObject { return overlaid(p) }})
		}
		forms = append(forms, form{"Side by side", "", func() fyne.CanvasObject { return pictures(p) }})
	}
	if len(c.Sounds) > 0 {
		forms = append(forms, form{"Waveforms", "", func() fyne.CanvasObject { return waveforms(c.Sounds) }})
	}
	if len(c.Lines) > 0 {
		forms = append(forms, form{"Text", "", func() fyne.CanvasObject { return lines(c.Lines) }})
	}
	return append(forms, form{"Facts", strconv.Itoa(len(c.Facts) + c.MoreFacts), func() fyne.CanvasObject { return factList(c) }})
}

// framed puts an outline around content.
func framed(fill fyne.ThemeColorName, content fyne.CanvasObject) fyne.CanvasObject {
	frame := kit.Panel(fill, kit.Pad(1, 1, content))
	frame.Stroke = theme.Line
	return frame
}

// halves puts two things side by side at one width, each under its caption.
func halves(before, after string, left, right fyne.CanvasObject) fyne.CanvasObject {
	half := func(caption string, content fyne.CanvasObject) fyne.CanvasObject {
		return kit.Grow(kit.Column(4, kit.Caption(caption).Bold().Clip(), kit.Grow(content)))
	}
	return kit.Beside(half(before, left), kit.Sized(12, 0, container.NewStack()), half(after, right))
}
