// Package author is the view in which one task is made, stage by stage. This package is the frame around the stages.
// It imports the stages, the kit and workspace, and no other view.
package author

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// View is the Author view. Set its callbacks before use.
type View struct {
	OnOpen   func(dir string) // the task in dir wants to be seen
	OnTitle  func(id string)  // "" when no task is open
	OnBrowse func()
	OnCreate func()
	Desktop  string // the name of the desktop that tasks open on

	shell     kit.Shell
	workspace *workspace.Workspace
	provider  vmctl.Provider

	frame   *frame
	visible bool
	queue   []func(done func()) // openings and closings, one at a time
	empty   fyne.CanvasObject
	content *fyne.Container
}

// New returns the view with no task open.
func New(shell kit.Shell, w *workspace.Workspace, provider vmctl.Provider) *View {
	v := &View{shell: shell, workspace: w, provider: provider, Desktop: provider.Kind()}
	v.empty = kit.Empty(theme.IconEdit, "No task is open", "Set up a desktop, do the task once, and write the checks that judge it.",
		kit.NewButton("Open the library", "", func() { v.OnBrowse() }),
		kit.NewButton("New task", theme.IconAdd, func() { v.OnCreate() }).As(kit.Primary))
	v.content = container.NewStack(v.empty)
	return v
}

func (v *View) useDesktop(name string, provider vmctl.Provider) {
	v.Desktop, v.provider = name, provider
}

// Content is the view's widgets.
func (v *View) Content() fyne.CanvasObject { return v.content }

// Show says that the view has come to the front.
func (v *View) Show() { v.setVisible(true) }

// Hide says that another view has. The desktop keeps running.
func (v *View) Hide() { v.setVisible(false) }

func (v *View) setVisible(visible bool) {
	if v.visible = visible; v.frame != nil {
		v.frame.setVisible(visible)
	}
}

// Open opens the task in dir, in place of the one that is open.
func (v *View) Open(dir string) {
	v.enqueue(func(done func()) {
		if v.has(dir) {
			v.OnOpen(dir)
			done()
			return
		}
		v.leave(func() { v.enter(dir, done) }, done)
	})
}

// Release closes the task in dir if it is open, and then calls then.
func (v *View) Release(dir string, then func()) {
	v.enqueue(func(done func()) {
		released := func() { then(); done() }
		if v.has(dir) {
			v.leave(released, done)
		} else {
			released()
		}
	})
}

// Close closes the open task, and then calls then, unless the task cannot be saved and the user stays with it.
func (v *View) Close(then func()) {
	v.enqueue(func(done func()) { v.leave(func() { then(); done() }, done) })
}

// ShutDown is Close for when the window has gone: it waits, and asks nothing.
func (v *View) ShutDown() error {
	if v.frame == nil {
		return nil
	}
	f := v.frame
	v.frame = nil
	f.detach()
	return f.release()
}

func (v *View) has(dir string) bool { return v.frame != nil && v.frame.Doc.Dir() == dir }

func (v *View) enqueue(job func(done func())) {
	if v.queue = append(v.queue, job); len(v.queue) == 1 {
		job(v.next)
	}
}

func (v *View) next() {
	if v.queue = v.queue[1:]; len(v.queue) > 0 {
		v.queue[0](v.next)
	}
}

// background calls then whether work fails or not.
func (v *View) background(work func() error, then func(error)) {
	var err error
	v.shell.Go(func(context.Context) error { err = work(); return nil }, func() { then(err) })
}

func (v *View) enter(dir string, done func()) {
	var doc *workspace.Document
	v.background(func() (err error) {
		doc, err = workspace.OpenDocument(dir)
		return err
	}, func(err error) {
		defer done()
		if v.shell.Fail(err); err == nil {
			v.frame = newFrame(v, doc)
			kit.SetObjects(v.content, v.frame.content)
			v.frame.setVisible(v.visible)
			v.OnOpen(dir)
		}
	})
}

// leave stops the desk, which finishes a recording, and saves. Edits that cannot be saved are given up only by the user.
func (v *View) leave(left, stayed func()) {
	f := v.frame
	if f == nil {
		left()
		return
	}
	drop := func() {
		v.frame = nil
		f.detach()
		v.shell.Window().Canvas().Unfocus()
		kit.SetObjects(v.content, v.empty)
		v.OnTitle("")
		v.background(f.release, func(err error) { v.shell.Fail(err); left() })
	}
	var unsaved error
	v.background(func() error {
		err := f.Desk.Stop()
		unsaved = f.Doc.Flush()
		return err
	}, func(err error) {
		if v.shell.Fail(err); unsaved == nil {
			drop()
			return
		}
		message := kit.Column(theme.Gap, kit.Label("Closing the task now loses your latest edits.").Wrap(), kit.Muted(unsaved.Error()).Lines(6))
		dialog := kit.NewDialog(v.shell, "The task cannot be saved", message, "Keep it open", func() error { stayed(); return nil })
		dialog.Cancel.OnTapped = dialog.Confirm.OnTapped
		dialog.Cancel.Hide()
		dialog.Extra = kit.NewButton("Discard the edits", "", func() { dialog.Close(); drop() })
		dialog.Open(nil)
	})
}

// release ends the desktop and the work of the panes, and closes the document. It is not for the UI thread.
func (f *frame) release() error {
	err := f.Desk.Stop()
	f.shell.Wait()
	return errors.Join(err, f.Desk.Stop(), f.Doc.Close()) // work that was still queued may have started a desktop
}

// Provider is the desktop that the author has chosen.
func (v *View) Provider() vmctl.Provider { return v.provider }
