package scope

import (
	"context"

	"deskstudio/ui/desktops"
	"deskstudio/ui/kit"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// ChooseDesktop lets the author pick the desktop for the desk, and change the list of them.
func (s *Scope) ChooseDesktop() {
	status := s.Desk.Status()
	if status.Run != "" {
		s.Shell.Toast("Stop the recording before you change the desktop.")
		return
	}
	running := status.State != workspace.DeskOff && status.State != workspace.DeskFailed
	desktops.Choose(s.Shell, desktops.Choice{Current: s.DesktopName, Running: running, Use: s.useDesktop})
}

func (s *Scope) useDesktop(name string, provider vmctl.Provider) {
	old := s.Desk
	s.Shell.Go(func(context.Context) error { return old.Stop() }, func() {
		s.leaveDesk()
		s.DesktopName = name
		s.takeDesk(provider)
		s.OnDesktop(name, provider)
		s.documentChanged()
	})
}

func (s *Scope) takeDesk(provider vmctl.Provider) {
	s.Desk, s.Provider, s.Emulated = workspace.NewDesk(s.Doc, provider), provider, false
	s.Live.OnInput, s.leaveDesk = s.Desk.Input, s.Desk.Subscribe(kit.Coalesce(s.changed))
	if provider.Kind() != workspace.QEMUDesktop {
		return
	}
	desk, emulated := s.Desk, false
	s.Shell.Go(func(context.Context) error { emulated = workspace.Emulated(provider); return nil }, func() {
		if s.Desk == desk {
			s.Emulated = emulated
			s.changed()
		}
	})
}
