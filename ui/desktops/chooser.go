// Package desktops is the dialogs in which the user chooses, adds, edits and tests desktops, and builds the VM image.
// It may import workspace and all below it, and the shared widgets.
package desktops

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// Choice says what the chooser is for.
type Choice struct {
	Current string // the name of the desktop in use
	Running bool   // it is running, and a change stops it
	Use     func(name string, provider vmctl.Provider)
}

type chooser struct {
	Choice
	shell    kit.Shell
	dialog   *kit.Dialog
	list     *fyne.Container
	all      []listed
	selected string
	outdated bool // the one in use has been edited or deleted
}

// listed is a desktop with what has to be read from the disk about it.
type listed struct {
	workspace.DesktopSettings
	summary string
	spent   bool
}

// Choose lists the desktops, for the user to pick one or change them.
func Choose(shell kit.Shell, choice Choice) {
	c := &chooser{Choice: choice, shell: shell, list: kit.Column(2), selected: choice.Current}
	content := kit.Column(12, kit.Sized(0, 270, container.NewVScroll(c.list)))
	if choice.Running {
		content.Add(kit.Notice(theme.IconInfo, theme.Accent, kit.Label("Changing the desktop stops the one that is running.")))
	}
	c.dialog = kit.NewDialog(shell, "Desktops", content, "Use this desktop", c.use)
	c.dialog.Width = 660
	c.dialog.Extra = kit.NewButton("Add a desktop", theme.IconAdd, func() {
		c.edit(workspace.DesktopSettings{Kind: workspace.AttachedDesktop})
	})
	c.dialog.OnKey = func(keys string) bool {
		by, ok := map[string]int{"up": -1, "down": 1}[keys]
		if at := c.index() + by; ok && at >= 0 && at < len(c.all) {
			c.choose(c.all[at].Name)
		}
		return ok
	}
	c.dialog.Open(nil)
	c.after(func() error { return nil }, nil)
}

func (c *chooser) index() int {
	return slices.IndexFunc(c.all, func(l listed) bool { return l.Name == c.selected })
}

func (c *chooser) use() error {
	if c.index() < 0 || c.selected == c.Current && !c.outdated {
		return nil
	}
	provider, err := c.all[c.index()].Provider()
	if err == nil {
		c.Current, c.outdated = c.selected, false
		c.Use(c.selected, provider)
	}
	return err
}

// after makes a change in the background, and lists the desktops again. If the change worked, it then calls then.
func (c *chooser) after(change func() error, then func()) {
	var all []listed
	var changeErr, readErr error
	c.shell.Go(func(context.Context) error {
		changeErr = change()
		var settings []workspace.DesktopSettings
		settings, readErr = workspace.Desktops()
		for _, s := range settings {
			all = append(all, listed{s, s.Summary(), s.Spent()})
		}
		return nil
	}, func() {
		c.all = all
		c.choose(c.selected)
		if c.dialog.ShowError(readErr); changeErr != nil {
			c.dialog.ShowError(changeErr)
		} else if then != nil {
			then()
		}
	})
}

func (c *chooser) choose(name string) {
	if c.selected = name; c.index() < 0 {
		c.selected = workspace.DefaultDesktop
	}
	rows := make([]fyne.CanvasObject, len(c.all))
	for i, desktop := range c.all {
		rows[i] = c.row(desktop)
	}
	kit.SetObjects(c.list, rows...)
	c.dialog.Refresh()
}

func (c *chooser) row(d listed) fyne.CanvasObject {
	mark, title := kit.NewGlyph(theme.IconCircle, theme.Muted), kit.Line(theme.Gap, kit.Label(d.Name).UpTo(260))
	if d.Name == c.selected {
		mark.Set(theme.IconRecord, theme.Accent)
	}
	if d.Name == c.Current {
		title.Add(kit.NewChip("in use", theme.Accent))
	}
	line := kit.Line(10, mark, kit.Grow(kit.Column(1, title, kit.Caption(d.summary).Clip())))
	if d.Kind == workspace.QEMUDesktop && d.Image == "" {
		line.Add(kit.NewButton("Build the image", "", func() { buildImage(c.shell) }))
	}
	if d.spent {
		line.Add(kit.NewButton("I have reset it", "", func() { c.after(d.MarkFresh, nil) }).WithTip("One more episode may then be scored on it"))
	}
	if !d.BuiltIn() {
		line.Add(kit.Line(0,
			kit.IconButton(theme.IconEdit, "Edit "+d.Name, func() { c.edit(d.DesktopSettings) }),
			kit.IconButton(theme.IconDelete, "Delete "+d.Name, func() { c.remove(d.Name) })))
	}
	tile := kit.NewTile(kit.Pad(10, 7, line), func() { c.choose(d.Name) })
	tile.Selected = d.Name == c.selected
	return tile
}

func (c *chooser) edit(was workspace.DesktopSettings) {
	openForm(c.shell, was, func(name string) {
		c.selected = name
		c.after(func() error { return nil }, func() { c.changed(was.Name) })
	})
}

func (c *chooser) remove(name string) {
	message := kit.Label("Its settings are forgotten. The machine or image itself is left as it is.").Wrap()
	kit.NewDialog(c.shell, "Delete "+name+"?", message, "Delete", func() error {
		c.after(func() error { return workspace.DeleteDesktop(name) }, func() { c.changed(name) })
		return nil
	}).Open(nil)
}

// changed has the desktop in use follow its settings at once, unless that would stop it.
func (c *chooser) changed(name string) {
	if c.outdated = c.outdated || name == c.Current; name == c.Current && !c.Running {
		c.dialog.ShowError(c.use())
		c.choose(c.selected)
	}
}
