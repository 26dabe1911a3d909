// Package deskview shows the author's live desktop in a pane, or else why there is none: off, starting or failed.
// It may import workspace, ui/author/scope and the shared widgets.
package deskview

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// The icons of the button that gives the desktop the whole pane.
const (
	IconExpand theme.Icon = "2.5 6 2.5 2.5 6 2.5;10 2.5 13.5 2.5 13.5 6;13.5 10 13.5 13.5 10 13.5;6 13.5 2.5 13.5 2.5 10"
	IconShrink theme.Icon = "2.5 6 6 6 6 2.5;10 2.5 10 6 13.5 6;13.5 10 10 10 10 13.5;6 13.5 6 10 2.5 10"
)

// View is the place of the scope's one live view in a pane. Only a view that is shown holds it.
type View struct {
	scope     *scope.Scope
	off       fyne.CanvasObject
	box       *fyne.Container
	hint      *kit.Status
	caveat    *kit.Status // what is unusual about this desktop
	snapshots *kit.Button
	foot      fyne.CanvasObject

	shown bool
	face  string // names what is in the box, so that it is built once
}

// New returns a view that shows off while there is no desktop.
func New(s *scope.Scope, off fyne.CanvasObject) *View {
	v := &View{scope: s, off: off, box: container.NewStack(), hint: kit.NewStatus("", theme.Muted, ""), caveat: kit.NewStatus("", theme.Muted, "")}
	v.hint.Word.UpTo(420)
	v.snapshots = kit.NewButton("Snapshots", theme.IconCamera, v.openSnapshots).As(kit.Quiet).WithTip("Save the running desktop, or go back to a saved one")
	v.foot = kit.Pad(12, 3, kit.Line(theme.Gap, v.hint, kit.Spacer(), v.caveat, v.snapshots))
	return v
}

// Content is the view on its surface.
func (v *View) Content() fyne.CanvasObject {
	return kit.Panel(theme.Sunken, kit.Column(0, kit.Grow(v.box), v.foot))
}

// SetShown takes the live view, or gives it up.
func (v *View) SetShown(shown bool) {
	if v.shown = shown; shown {
		v.scope.Live.OnFocus = func(bool) { v.Refresh() }
	} else if v.face == "live" {
		v.scope.Live.Hide()
	}
	v.Refresh()
}

// Focus gives the desktop the keyboard.
func (v *View) Focus() {
	if v.face == "live" {
		v.scope.Shell.Window().Canvas().Focus(v.scope.Live)
	}
}

// Refresh follows the desk.
func (v *View) Refresh() {
	status := v.scope.Desk.Status()
	v.describe(status)
	switch {
	case !v.shown:
		v.show("hidden", kit.Spacer)
	case v.scope.Desk.Screen() != nil:
		v.explain(status)
		v.show("live", func() fyne.CanvasObject {
			v.scope.Live.Show()
			return kit.Pad(6, 3, v.scope.Live)
		})
	case status.State == workspace.DeskFailed:
		v.show("failed: "+status.Err.Error(), func() fyne.CanvasObject { return v.failure(status.Err) })
	case status.State == workspace.DeskOff:
		v.show("off", func() fyne.CanvasObject { return v.off })
	default:
		v.show("starting: "+status.Stage, func() fyne.CanvasObject {
			return kit.Empty(theme.IconBusy, "Starting the desktop", progress(status), kit.NewButton("Cancel", "", v.Stop))
		})
	}
}

func (v *View) show(face string, build func() fyne.CanvasObject) {
	if face != v.face {
		v.face = face
		kit.SetObjects(v.box, build())
	}
}

func progress(status workspace.DeskStatus) string {
	return cmp.Or(status.Stage, "getting ready") + "…"
}

// describe fills the strip below the desktop.
func (v *View) describe(status workspace.DeskStatus) {
	desk := v.scope.Desk
	kit.SetVisible(v.hint, desk.Screen() != nil)
	kit.SetVisible(v.snapshots, desk.TakesSnapshots())
	v.snapshots.SetEnabled(status.State != workspace.DeskStarting && status.State != workspace.DeskBusy)
	switch {
	case v.scope.Emulated:
		v.caveat.Set(theme.IconInfo, theme.Muted, "Software emulation: slow")
	case !desk.Resets():
		v.caveat.Set(theme.IconWarning, theme.Warning, "Not reset between starts")
	default:
		v.caveat.Set("", theme.Muted, "")
	}
}

// explain says where the author's input goes.
func (v *View) explain(status workspace.DeskStatus) {
	switch {
	case status.Reconnecting:
		v.hint.Set(theme.IconWarning, theme.Warning, "The connection dropped. Reconnecting; your input waits.")
	case status.State == workspace.DeskStarting || status.State == workspace.DeskBusy:
		v.hint.Set(theme.IconBusy, theme.Warning, "Please wait: "+progress(status))
	case v.scope.Live.HasKeyboard():
		v.hint.Set(theme.IconKeyboard, theme.Accent, "Keys go to the desktop. Tap the right Ctrl to take them back.")
	default:
		v.hint.Set(theme.IconPointer, theme.Muted, "Click the desktop to use it")
	}
}

func (v *View) failure(err error) fyne.CanvasObject {
	message := kit.Notice(theme.IconFail, theme.Danger, kit.Label(err.Error()))
	actions := kit.Line(theme.Gap, kit.Spacer(),
		kit.NewButton("Try again", theme.IconReset, v.Start).As(kit.Primary),
		kit.NewButton("Desktops", theme.IconDesktop, v.scope.ChooseDesktop),
		kit.NewButton("Copy the message", theme.IconCopy, func() { fyne.CurrentApp().Clipboard().SetContent(err.Error()) }),
		kit.Spacer())
	return container.NewCenter(kit.Sized(480, 0, kit.Column(12,
		kit.Title("The desktop is not running").Aligned(fyne.TextAlignCenter), message,
		kit.Muted("Your task and its runs are safe. In a terminal, “studio doctor” says what this machine lacks.").Aligned(fyne.TextAlignCenter).Wrap(),
		actions)))
}

// Start gives a fresh desktop with the setup done.
func (v *View) Start() { v.Go(v.scope.Desk.Start, nil) }

// Stop ends the desktop, or its start.
func (v *View) Stop() { v.Go(func(context.Context) error { return v.scope.Desk.Stop() }, nil) }

// Go is Shell.Go for work on the desk. An error that leaves no desktop is shown in its place, and not again as a toast.
func (v *View) Go(work func(context.Context) error, then func()) {
	failed := false
	v.scope.Shell.Go(func(ctx context.Context) error {
		err := work(ctx)
		if failed = err != nil && v.scope.Desk.Status().State == workspace.DeskFailed; failed {
			return nil
		}
		return err
	}, func() {
		if !failed && then != nil {
			then()
		}
	})
}

// ExpandButton switches a pane between its usual layout and the desktop alone.
func ExpandButton(shell kit.Shell, set func(expanded bool)) *kit.Button {
	button := kit.IconButton(IconExpand, "Give the desktop the whole window", nil).WithKeys(shell, "f11")
	button.OnTapped = func() {
		expanded := button.Icon == IconExpand
		if expanded {
			button.WithTip("Show the panels again").Set("", IconShrink, kit.Quiet)
		} else {
			button.WithTip("Give the desktop the whole window").Set("", IconExpand, kit.Quiet)
		}
		set(expanded)
	}
	return button
}
