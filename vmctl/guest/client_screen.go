package guest

import (
	"context"
	"image"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// Windows lists the top-level windows from bottom to top.
func (c *Client) Windows(ctx context.Context) ([]model.Window, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.Windows})
	return response.Windows, err
}

// Focus raises the window, and returns when it, or a dialog that blocks it, has the keyboard.
func (c *Client) Focus(ctx context.Context, id uint64) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Focus, ID: id})
	return err
}

// CloseWindow asks the window to close.
func (c *Client) CloseWindow(ctx context.Context, id uint64) error {
	_, err := c.call(ctx, wire.Request{Op: wire.CloseWindow, ID: id})
	return err
}

// Ping returns when the window's program has handled all input sent to it so far, or the window has gone.
func (c *Client) Ping(ctx context.Context, id uint64) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Ping, ID: id})
	return err
}

// Type enters exactly this text into the focused window.
func (c *Client) Type(ctx context.Context, text string) error {
	_, err := c.call(ctx, wire.Request{Op: wire.Type, Text: text})
	return err
}

// ControlAt is the innermost control at a point of the screen.
func (c *Client) ControlAt(ctx context.Context, at image.Point) (model.Control, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.ControlAt, At: at})
	return response.Control, err
}

// Focused is the control that has the keyboard.
func (c *Client) Focused(ctx context.Context) (model.Control, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.Focused})
	return response.Control, err
}

// VisibleControls lists the showing controls of the active window.
func (c *Client) VisibleControls(ctx context.Context) ([]model.Control, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.VisibleControls})
	return response.Controls, err
}
