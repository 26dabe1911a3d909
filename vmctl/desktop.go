// Package vmctl drives desktops: their screen and input, and the files, commands and windows inside them.
// It holds the interfaces and what is written once over them; each kind of desktop is a package below it.
// It may import model and templates.
package vmctl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"deskstudio/model"
)

// ErrLost is wrapped by every error that comes from a desktop, or its helper, having gone away.
var ErrLost = errors.New("the desktop was lost")

// Provider makes desktops of one kind. A reset is Stop followed by Start.
type Provider interface {
	// Kind names the desktop in states and results, such as "sandbox".
	Kind() string
	// Start gives a fresh desktop that is ready for input. The context bounds the start, not the desktop's life.
	Start(ctx context.Context, spec Spec) (Desktop, error)
}

// Spec is what a task asks of a desktop.
type Spec struct {
	Screen  model.Size
	Network bool // a private network, with no way to the host's loopback or to other guests
	// FilesOnly asks for a desktop that is used for commands alone; its Screen may be nil.
	FilesOnly bool
	// Progress, if set, is told the name of each stage of the start.
	Progress func(stage string)
	// Date is the guest's day, as 2031-03-04, on a desktop that has a clock of its own. Empty means today.
	Date string
	// From is a snapshot to start from. Only a SnapshotKeeper has any.
	From SnapshotID
}

const maxScreenSide = 8192

// Complete fills in what the spec leaves out, and refuses what no desktop could give.
func (s Spec) Complete() (Spec, error) {
	s.Screen = cmp.Or(s.Screen, model.DefaultScreen)
	if s.Progress == nil {
		s.Progress = func(string) {}
	}
	if size := s.Screen; min(size.Width, size.Height) < 32 || max(size.Width, size.Height) > maxScreenSide {
		return s, fmt.Errorf("a screen of %dx%d is not possible: each side is from 32 to %d", size.Width, size.Height, maxScreenSide)
	}
	if _, err := time.Parse(time.DateOnly, s.Date); s.Date != "" && err != nil {
		return s, fmt.Errorf("the date must be a day such as 2031-03-04, and is %q", s.Date)
	}
	return s, nil
}

// Desktop is one running desktop.
type Desktop interface {
	Screen() Screen
	Guest() Guest
	// Done is closed when the desktop has ended, by Stop or by itself.
	Done() <-chan struct{}
	// Err says why Done was closed, and wraps ErrLost.
	Err() error
	// Stop ends the desktop and removes all that it made. It may be called more than once.
	Stop() error
}
