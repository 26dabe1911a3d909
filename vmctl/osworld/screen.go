package osworld

import (
	"context"
	"image"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// screen asks what the studio's own helper would be asked. On Linux it is that helper which answers.
func (g *Guest) screen(ctx context.Context, request wire.Request) (response wire.Response, err error) {
	switch g.machine.system {
	case linux:
		var helper string
		if helper, err = g.installHelper(ctx); err == nil {
			err = g.ask(ctx, "linux.screen", args{"helper": helper, "request": request}, &response)
		}
	case windows:
		err = g.ask(ctx, "windows.screen", args{"request": request}, &response)
	default:
		err = g.machine.cannot(string(request.Op))
	}
	if err == nil && response.Fault != nil {
		err = bounded(response.Fault)
	}
	if err != nil {
		return wire.Response{}, err
	}
	return response, nil
}

// Windows lists the top-level windows from bottom to top.
func (g *Guest) Windows(ctx context.Context) ([]model.Window, error) {
	response, err := g.screen(ctx, wire.Request{Op: wire.Windows})
	return response.Windows, err
}

// Focus raises the window, and returns when it has the keyboard.
func (g *Guest) Focus(ctx context.Context, id uint64) error {
	_, err := g.screen(ctx, wire.Request{Op: wire.Focus, ID: id})
	return err
}

// CloseWindow asks the window to close.
func (g *Guest) CloseWindow(ctx context.Context, id uint64) error {
	_, err := g.screen(ctx, wire.Request{Op: wire.CloseWindow, ID: id})
	return err
}

// Ping returns when the window's program has handled all input sent to it so far, or the window has gone.
func (g *Guest) Ping(ctx context.Context, id uint64) error {
	_, err := g.screen(ctx, wire.Request{Op: wire.Ping, ID: id})
	return err
}

// AwaitPresses implements vmctl.PressBarrier. Only X11's window managers hold presses back.
func (g *Guest) AwaitPresses(ctx context.Context) error {
	if g.machine.system != linux {
		return nil
	}
	return g.Ping(ctx, 0)
}

// Type enters exactly this text into the focused window, once, even if the connection drops meanwhile.
func (g *Guest) Type(ctx context.Context, text string) error {
	_, err := g.screen(ctx, wire.Request{Op: wire.Type, Text: text})
	return err
}

// ControlAt is the innermost control at a point of the screen.
func (g *Guest) ControlAt(ctx context.Context, at image.Point) (model.Control, error) {
	response, err := g.screen(ctx, wire.Request{Op: wire.ControlAt, At: at})
	return response.Control, err
}

// Focused is the control that has the keyboard.
func (g *Guest) Focused(ctx context.Context) (model.Control, error) {
	response, err := g.screen(ctx, wire.Request{Op: wire.Focused})
	return response.Control, err
}

// VisibleControls lists the showing controls of the active window.
func (g *Guest) VisibleControls(ctx context.Context) ([]model.Control, error) {
	response, err := g.screen(ctx, wire.Request{Op: wire.VisibleControls})
	return response.Controls, err
}
