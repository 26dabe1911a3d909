package deskview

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

// snapshots is the dialog in which the desktop is saved under a name, and taken back to one.
type snapshots struct {
	view   *View
	desk   *workspace.Desk
	dialog *kit.Dialog
	list   *fyne.Container
	name   *kit.Entry
}

func (v *View) openSnapshots() {
	s := &snapshots{view: v, desk: v.scope.Desk, list: kit.Column(2), name: kit.NewEntry("before the chart")}
	content, action := kit.Column(14, kit.Sized(0, 200, container.NewVScroll(s.list))), ""
	var focus fyne.Focusable
	if s.desk.Screen() != nil {
		content.Add(kit.Field("Save the desktop as it is now, with its open programs, under the name", s.name))
		action, focus = "Take snapshot", s.name
	}
	s.dialog = kit.NewDialog(v.scope.Shell, "Snapshots", content, action, nil)
	s.dialog.Width, s.dialog.Cancel.Text = 560, "Close"
	if action != "" {
		s.dialog.Confirm.OnTapped = s.take
	}
	s.dialog.Open(focus)
	s.after(func(context.Context) error { return nil }, func() {})
}

// after does the work in the background, and lists the snapshots again. An error is shown in the dialog.
func (s *snapshots) after(work func(context.Context) error, then func()) {
	var all []vmctl.Snapshot
	var err error
	s.dialog.Confirm.Disable()
	s.view.scope.Shell.Go(func(ctx context.Context) error {
		err = work(ctx)
		all = s.desk.Snapshots()
		return nil
	}, func() {
		s.dialog.Confirm.Enable()
		s.show(all)
		s.dialog.ShowError(err)
		switch {
		case err == nil:
			then()
		case s.view.scope.Shell.Window().Canvas().Overlays().Top() != fyne.CanvasObject(s.dialog):
			s.view.scope.Shell.Fail(err)
		}
	})
}

func (s *snapshots) take() {
	name := s.name.Text
	s.dialog.Confirm.Set("Saving…", "", kit.Primary)
	s.after(func(ctx context.Context) error { return s.desk.TakeSnapshot(ctx, name) }, func() {
		s.dialog.Close()
		s.view.scope.Shell.Toast("Snapshot taken.")
	})
}

func (s *snapshots) show(all []vmctl.Snapshot) {
	s.dialog.Confirm.Set("Take snapshot", "", kit.Primary)
	var rows []fyne.CanvasObject
	for _, snapshot := range slices.Backward(all) {
		name := snapshot.Name
		back := kit.NewButton("Go back", theme.IconUndo, func() {
			s.dialog.Close()
			s.view.Go(func(ctx context.Context) error { return s.desk.RestoreSnapshot(ctx, name) }, nil)
		}).WithTip("Replace the desktop with this snapshot; what was done since is lost")
		back.SetEnabled(!s.view.scope.Recording())
		row := kit.NewRow(back, kit.IconButton(theme.IconDelete, "Delete "+name, func() { s.remove(name) }))
		row.Set(kit.RowData{Icon: theme.IconCamera, Title: name, Detail: snapshot.Taken.Local().Format("2 Jan 2006, 15:04")})
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		rows = append(rows, kit.Muted("This task has no snapshots yet. One that is taken while recording makes recording again from that step exact.").Wrap())
	}
	kit.SetObjects(s.list, rows...)
}

func (s *snapshots) remove(name string) {
	kit.NewDialog(s.view.scope.Shell, "Delete “"+name+"”?", kit.Label("A snapshot cannot be brought back."), "Delete", func() error {
		s.after(func(context.Context) error { return s.desk.DeleteSnapshot(name) }, func() {})
		return nil
	}).Open(nil)
}
