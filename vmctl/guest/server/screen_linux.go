package server

import (
	"context"
	"errors"
	"fmt"

	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/guest/x11"
)

// Screen is the graphical side of a desktop.
type Screen struct {
	display *x11.Display
}

// NewScreen serves the display's windows, and the controls on the session's accessibility bus.
func NewScreen(display *x11.Display) *Screen {
	return &Screen{display: display}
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
	case wire.ControlAt, wire.Focused, wire.VisibleControls:
	default:
		err = fmt.Errorf("%w: %s", errors.ErrUnsupported, request.Op)
	}
	return response, s.display.Explain(err)
}
