package workspace

import (
	"context"
	"fmt"
	"path/filepath"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Summary says what kind of desktop it is, with no address, password or command.
func (s DesktopSettings) Summary() string {
	switch {
	case s.Kind == DefaultDesktop:
		return "This machine's own apps, in a private sandbox"
	case s.Kind == QEMUDesktop && s.Image == "":
		return "A virtual machine, from the image that was last built"
	case s.Kind == QEMUDesktop:
		return "A virtual machine, from " + filepath.Base(s.Image)
	case s.Kind != AttachedDesktop:
		return "Of an unknown kind"
	case s.Reset != "":
		return "Attached, with a reset command"
	case s.Spent():
		return "Attached, with no reset command; used, so no episode is scored on it"
	default:
		return "Attached, with no reset command; fresh for one episode"
	}
}

// Spent reports whether it is an attached desktop that has been used, and that the studio cannot reset.
func (s DesktopSettings) Spent() bool {
	provider, err := s.attached()
	return s.Kind == AttachedDesktop && err == nil && !provider.Resets() && provider.Used()
}

// MarkFresh takes the user's word that they have reset an attached desktop themselves.
func (s DesktopSettings) MarkFresh() error {
	if s.Kind != AttachedDesktop {
		return fmt.Errorf("%s is not an attached desktop, and is fresh at every start", s.Name)
	}
	provider, err := s.attached()
	if err != nil {
		return err
	}
	return provider.MarkFresh()
}

// Test connects to an attached desktop without changing it, or starts and stops any other. It says what it found.
func (s DesktopSettings) Test(ctx context.Context, progress func(stage string)) (string, error) {
	provider, err := s.Provider()
	if err != nil {
		return "", err
	}
	if tester, ok := provider.(interface {
		Test(context.Context, func(string)) (string, error)
	}); ok {
		return tester.Test(ctx, progress)
	}
	desktop, err := provider.Start(ctx, vmctl.Spec{Screen: model.DefaultScreen, Progress: progress})
	if err != nil {
		return "", err
	}
	size := desktop.Screen().Size()
	found := fmt.Sprintf("It starts, with a screen of %dx%d", size.X, size.Y)
	if Emulated(provider) {
		found += ", under software emulation"
	}
	return found, desktop.Stop()
}

// Emulated reports whether the provider's processor is emulated in software. The first call may be slow.
func Emulated(provider vmctl.Provider) bool {
	machine, ok := provider.(interface{ Emulated() bool })
	return ok && machine.Emulated()
}
