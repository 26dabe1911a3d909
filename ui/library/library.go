// Package library is the view that lists a workspace's tasks, and creates, duplicates and deletes them.
// It imports the kit and workspace, and no other view.
package library

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// Editor is where tasks are opened.
type Editor interface {
	Open(dir string)
	// Release closes the task in dir if it is open, and then calls then.
	Release(dir string, then func())
}

// View is the library.
type View struct {
	shell     kit.Shell
	workspace *workspace.Workspace
	editor    Editor

	all, shown []workspace.Summary
	selected   string // a task's folder
	listing    kit.Latest[[]workspace.Summary]
	visible    bool
	deleted    []*deletion

	search                 *kit.Entry
	count                  *kit.Chip
	create                 *kit.Button
	list                   *widget.List
	detail                 *detail
	browser, empty, noHits fyne.CanvasObject
	content                fyne.CanvasObject
}

// New returns the library of w, which follows the disk for as long as the shell lasts.
func New(shell kit.Shell, w *workspace.Workspace, editor Editor) *View {
	v := &View{shell: shell, workspace: w, editor: editor, count: kit.NewChip("", theme.Muted)}
	v.search = kit.NewEntry("Search tasks")
	v.search.ActionItem = kit.Pad(4, 0, kit.NewGlyph(theme.IconSearch, theme.Muted).At(14))
	v.search.OnEdited = func(string) { v.filter() }
	v.search.OnKey = v.searchKey
	v.create = kit.NewButton("New task", theme.IconAdd, v.Create).As(kit.Primary).WithKeys(shell, "ctrl+n")
	v.list = widget.NewList(
		func() int { return len(v.shown) },
		func() fyne.CanvasObject { return newRow(v) },
		func(i int, item fyne.CanvasObject) { item.(*row).set(v.shown[i]) })
	v.list.HideSeparators = true
	v.list.OnSelected = func(i int) { v.selected = v.shown[i].Dir; v.detail.show(v.shown[i]) }
	v.detail = newDetail(v)

	v.browser = kit.HSplit("library", 0.6, kit.Sized(360, 0, kit.Pad(6, 6, v.list)), kit.Sized(340, 0, v.detail.content))
	v.empty = kit.Empty(theme.IconLibrary, "No tasks yet",
		"A task is a starting desktop, what the user says, and the checks that judge the result. Do it once, and get an evaluator that is shown to work.",
		kit.NewButton("Create the first task", theme.IconAdd, v.Create).As(kit.Primary))
	v.noHits = kit.Empty(theme.IconSearch, "No task matches", "Search looks in ids, levels, apps, tags and the user's messages.",
		kit.NewButton("Clear the search", "", v.clearSearch))
	v.browser.Hide()
	v.empty.Hide()
	v.noHits.Hide()
	header := kit.TopBar(kit.Title("Library"), v.count, kit.Grow(kit.Caption(w.Dir()).Clip()), kit.Sized(280, 0, v.search), v.create)
	v.content = kit.Titled(header, container.NewStack(v.browser, v.empty, v.noHits))

	shell.Bind("ctrl+f", v.search, v.search.Focus)
	shell.Bind("ctrl+z", v.search, v.restoreLast)
	shell.Bind("up", v.list, func() { v.move(-1) })
	shell.Bind("down", v.list, func() { v.move(1) })
	changed := kit.Coalesce(v.reload)
	shell.Go(func(ctx context.Context) error {
		if err := w.Watch(ctx, func([]string) { changed() }); err != nil {
			return fmt.Errorf("changes made outside will not show by themselves: %w", err)
		}
		<-ctx.Done()
		return nil
	}, nil)
	return v
}

// Content is the view's widgets.
func (v *View) Content() fyne.CanvasObject { return v.content }

// Show brings the list up to date.
func (v *View) Show() {
	v.visible = true
	v.reload()
}

// Hide stops listing, since a task that is being edited changes with every key.
func (v *View) Hide() {
	v.visible = false
	v.listing.Cancel()
}

// Select makes the task in dir the selected one when it is next listed.
func (v *View) Select(dir string) { v.selected = dir }

func (v *View) reload() {
	if !v.visible {
		return
	}
	v.listing.Load(v.workspace.List, func(all []workspace.Summary, err error) {
		v.shell.Fail(err)
		v.all = all
		if v.filter(); workspace.Pending(all) {
			v.reload()
		}
	})
}

func (v *View) filter() {
	was := v.index()
	v.shown = workspace.Search(v.all, v.search.Text)
	count := kit.Count(len(v.all), "task")
	if len(v.shown) < len(v.all) {
		count = fmt.Sprintf("%d of %s", len(v.shown), count)
	}
	v.count.Set(count, theme.Muted)
	rank := kit.Primary
	if len(v.all) == 0 {
		rank = kit.Normal
	}
	v.create.Set(v.create.Text, v.create.Icon, rank)
	kit.SetVisible(v.empty, len(v.all) == 0)
	kit.SetVisible(v.noHits, len(v.all) > 0 && len(v.shown) == 0)
	kit.SetVisible(v.browser, len(v.shown) > 0)
	v.list.Refresh()

	switch now := v.index(); {
	case len(v.shown) == 0:
		v.list.UnselectAll()
	case now >= 0:
		v.choose(now)
	case v.search.Text == "": // the selected task has gone: its neighbour takes over
		v.choose(was)
	default:
		v.choose(0)
	}
}

func (v *View) index() int {
	return slices.IndexFunc(v.shown, func(s workspace.Summary) bool { return s.Dir == v.selected })
}

// choose selects the nearest row to i. The list itself says nothing when the row's number stays the same.
func (v *View) choose(i int) {
	if len(v.shown) > 0 {
		i = min(max(i, 0), len(v.shown)-1)
		v.list.Select(i)
		v.list.OnSelected(i)
	}
}

func (v *View) move(by int) { v.choose(v.index() + by) }

func (v *View) clearSearch() {
	v.search.SetText("")
	v.filter()
}

func (v *View) searchKey(key fyne.KeyName) bool {
	switch {
	case key == fyne.KeyUp:
		v.move(-1)
	case key == fyne.KeyDown:
		v.move(1)
	case key == fyne.KeyEscape && v.search.Text != "":
		v.clearSearch()
	default:
		return false
	}
	return true
}
