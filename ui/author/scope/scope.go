// Package scope is what the stages of the Author view share while one task is open.
// It imports the kit, the live view, the desktops' dialogs and workspace, and no stage.
package scope

import (
	"fyne.io/fyne/v2"

	"deskstudio/ui/kit"
	"deskstudio/ui/liveview"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// The stages, as GoTo takes them.
const (
	Setup  = "setup"
	Record = "record"
	Phases = "phases"
	Checks = "checks"
	Prove  = "prove"
	// Details is no stage, but the dialog with the id, level, apps and tags.
	Details = "details"
)

// Pane is one stage. Its methods are called on the UI thread.
type Pane interface {
	Content() fyne.CanvasObject
	Show()
	Hide()
	// Refresh follows Show, and each change to the document, the desk, the selection or the results while showing.
	Refresh()
}

// Scope is an open task, with its desktop.
type Scope struct {
	Doc       *workspace.Document
	Desk      *workspace.Desk
	Workspace *workspace.Workspace
	Provider  vmctl.Provider
	Shell     kit.Shell
	Selection *Selection
	Results   *Results
	Live      *liveview.View // kept attached to the desk; a pane only places it
	GoTo      func(stage string)
	OnChange  func() // on the UI thread, whenever panes should refresh

	Suggestions *Derived[*workspace.Suggestions] // the reference's changes, and the audit

	DesktopName string                                     // of Provider, in the user's settings
	Emulated    bool                                       // its processor is emulated in software
	OnDesktop   func(name string, provider vmctl.Provider) // the author has chosen another, and Desk is a new one

	leaveDesk func()
	screen    vmctl.Screen
	cancels   []func()
	revision  int // counts the document's changes, from 1
	closed    bool
}

// New gives doc a desk that is off, and follows both until Close.
func New(shell kit.Shell, w *workspace.Workspace, doc *workspace.Document, provider vmctl.Provider) *Scope {
	s := &Scope{
		Doc: doc, Workspace: w, Shell: shell, DesktopName: provider.Kind(), OnDesktop: func(string, vmctl.Provider) {},
		Selection: NewSelection(), Results: &Results{}, Live: liveview.New(), GoTo: func(string) {}, OnChange: func() {},
	}
	s.Live.OnError = shell.Fail
	s.takeDesk(provider)
	s.cancels = []func(){
		doc.Subscribe(kit.Coalesce(s.documentChanged)),
		func() { s.leaveDesk() },
		s.Selection.Subscribe(s.changed),
	}
	s.Suggestions = Derive(s, workspace.Suggest)
	s.documentChanged()
	return s
}

// Recording reports whether a run is being recorded, paused or not.
func (s *Scope) Recording() bool {
	status := s.Desk.Status()
	return status.State == workspace.DeskRecording || status.State == workspace.DeskPaused
}

func (s *Scope) documentChanged() {
	s.revision++
	s.Results.outdated = true
	s.changed()
}

func (s *Scope) changed() {
	if s.closed {
		return
	}
	if screen := s.Desk.Screen(); screen != s.screen {
		s.screen = screen
		s.Live.SetScreen(screen)
	}
	if s.Results.outdated && !s.Recording() {
		s.judge()
	}
	s.OnChange()
}

// Close stops following the document and the desk, and leaves both as they are.
func (s *Scope) Close() {
	s.closed = true
	for _, cancel := range s.cancels {
		cancel()
	}
	s.Results.latest.Cancel()
	s.Results.watch.Cancel()
	s.Live.SetScreen(nil)
}
