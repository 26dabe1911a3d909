package review

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// picker lists the workspace's tasks with their review status.
type picker struct {
	view       *View
	listing    kit.Latest[[]workspace.Summary]
	all, shown []workspace.Summary
	selected   string // a task's folder
	shelf      int

	search      *kit.Entry
	tabs        *fyne.Container
	list        *widget.List
	empty, page fyne.CanvasObject
	content     fyne.CanvasObject
}

// shelves are the picker's tabs.
var shelves = []struct {
	name  string
	holds func(model.ReviewStatus) bool
}{
	{"All", func(model.ReviewStatus) bool { return true }},
	{"To review", func(s model.ReviewStatus) bool { return s != model.Approved && s != model.ChangesAsked }},
	{"Waiting for changes", func(s model.ReviewStatus) bool { return s == model.ChangesAsked }},
	{"Signed off", func(s model.ReviewStatus) bool { return s == model.Approved }},
}

type taskRow struct {
	widget.BaseWidget
	text   *kit.Row
	status *kit.Status
	tile   *kit.Tile
}

func (r *taskRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.tile) }

func newPicker(v *View) *picker {
	p := &picker{view: v, search: kit.NewEntry("Search tasks"), tabs: kit.Line(2)}
	p.search.ActionItem = kit.Pad(4, 0, kit.NewGlyph(theme.IconSearch, theme.Muted).At(14))
	p.search.OnEdited = func(string) { p.filter() }
	p.search.OnKey = func(key fyne.KeyName) bool {
		by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
		if by != 0 {
			p.move(by)
		}
		return by != 0
	}
	p.list = widget.NewList(func() int { return len(p.shown) }, func() fyne.CanvasObject {
		r := &taskRow{status: kit.NewStatus("", theme.Muted, "")}
		r.text = kit.NewRow(kit.Sized(120, 0, r.status), kit.NewGlyph(theme.IconChevronRight, theme.Muted))
		r.tile = kit.NewTile(r.text, nil)
		r.ExtendBaseWidget(r)
		return r
	}, func(i int, item fyne.CanvasObject) {
		r, task := item.(*taskRow), p.shown[i]
		r.status.Set(report.Review(task.Review))
		r.text.Set(kit.RowData{Title: task.ID, Detail: task.Say, Chip: task.Level})
		r.tile.OnTapped = func() { v.Open(task.Dir) }
		r.tile.SetSelected(task.Dir == p.selected)
	})
	p.list.HideSeparators = true
	p.empty = kit.Empty(theme.IconShield, "No task here", "Pick another tab, clear the search, or make a task in the Library.")
	p.empty.Hide()
	p.page = container.NewStack(kit.Pad(6, 6, p.list), p.empty)
	p.content = kit.Titled(kit.TopBar(kit.Title("Review"), kit.Pad(theme.Gap, 0, p.tabs), kit.Spacer(), kit.Sized(280, 0, p.search)), p.page)

	v.shell.Bind("ctrl+f", p.search, p.search.Focus)
	v.shell.Bind("up", p.search, func() { p.move(-1) })
	v.shell.Bind("down", p.search, func() { p.move(1) })
	v.shell.Bind("return", p.search, func() {
		if p.index() >= 0 {
			v.Open(p.selected)
		}
	})
	return p
}

func (p *picker) reload() {
	p.listing.Load(p.view.workspace.List, func(all []workspace.Summary, err error) {
		p.view.shell.Fail(err)
		p.all = all
		if p.filter(); workspace.Pending(all) {
			p.reload()
		}
	})
}

func (p *picker) filter() {
	found := workspace.Search(p.all, p.search.Text)
	p.tabs.Objects = nil
	for i, shelf := range shelves {
		held := slices.DeleteFunc(slices.Clone(found), func(s workspace.Summary) bool { return !shelf.holds(s.Review) })
		if i == p.shelf {
			p.shown = held
		}
		p.tabs.Objects = append(p.tabs.Objects, kit.Tab(shelf.name, count(len(held)), i == p.shelf, func() { p.shelf = i; p.filter() }))
	}
	kit.SetVisible(p.empty, len(p.shown) == 0)
	p.move(0)
	p.content.Refresh()
}

func (p *picker) index() int {
	return slices.IndexFunc(p.shown, func(s workspace.Summary) bool { return s.Dir == p.selected })
}

func (p *picker) move(by int) {
	if len(p.shown) > 0 {
		i := min(max(p.index()+by, 0), len(p.shown)-1)
		p.selected = p.shown[i].Dir
		p.list.ScrollTo(i)
		p.list.Refresh()
	}
}
