package guest

import (
	"context"

	"deskstudio/vmctl"
)

var _ vmctl.PressBarrier = (*Client)(nil)

// AwaitPresses implements vmctl.PressBarrier. A ping of no window waits for the window manager alone.
func (c *Client) AwaitPresses(ctx context.Context) error { return c.Ping(ctx, 0) }
