package server

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"deskstudio/vmctl/guest/atspi"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/guest/x11"
)

// Screen is the graphical side of a desktop.
type Screen struct {
	display *x11.Display

	mu  sync.Mutex
	bus *atspi.Bus // nil until it is connected
}

// NewScreen serves the display's windows, and the controls on the session's accessibility bus.
func NewScreen(display *x11.Display) *Screen {
	s := &Screen{display: display}
	go s.accessibility(context.Background()) //nolint:errcheck // only a head start: the first call that needs the bus tries again
	return s
}

func (s *Screen) do(ctx context.Context, request wire.Request) (response wire.Response, err error) {
	switch request.Op {
	case wire.Windows:
		response.Windows, err = s.display.Windows()
	case wire.Focus:
		err = s.display.Focus(ctx, request.ID)
	case wire.CloseWindow:
		err = s.display.CloseWindow(request.ID)
	case wire.Ping:
		err = s.display.Ping(ctx, request.ID)
	case wire.Type:
		err = s.display.Type(ctx, request.Text)
	case wire.ControlAt:
		response.Control, err = s.controlAt(ctx, request.At)
	case wire.Focused:
		response.Control, err = s.focused(ctx)
	case wire.VisibleControls:
		response.Controls, err = s.visibleControls(ctx)
	default:
		err = fmt.Errorf("%w: %s", errors.ErrUnsupported, request.Op)
	}
	return response, s.display.Explain(err)
}
