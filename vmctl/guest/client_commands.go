package guest

import (
	"cmp"
	"context"
	"fmt"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
)

// Run waits for the command. Cancelling the context ends it, with all that it started.
func (c *Client) Run(ctx context.Context, command vmctl.Command) (model.Reading, error) {
	command.Timeout = c.patience * cmp.Or(command.Timeout, wire.DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, command.Timeout+c.patience*maxSilence,
		fmt.Errorf("%w: its helper did not end a command at its time limit", vmctl.ErrLost))
	defer cancel()
	return c.reading(ctx, wire.Request{Op: wire.Run, Command: command})
}

// Launch starts the command and leaves it running. The channel is never closed.
func (c *Client) Launch(ctx context.Context, command vmctl.Command) (<-chan model.Reading, error) {
	launched, err := c.call(ctx, wire.Request{Op: wire.Launch, Command: command})
	if err != nil {
		return nil, err
	}
	ended := make(chan model.Reading, 1)
	go func() {
		reading, err := c.reading(context.WithoutCancel(ctx), wire.Request{Op: wire.AwaitLaunched, ID: launched.ID})
		if err == nil {
			ended <- reading
		}
	}()
	return ended, nil
}

func (c *Client) reading(ctx context.Context, request wire.Request) (model.Reading, error) {
	response, err := c.call(ctx, request)
	if max(len(response.Reading.Stdout), len(response.Reading.Stderr)) > wire.MaxOutput {
		return model.Reading{}, fmt.Errorf("the guest sent more than %d bytes of a command's output", wire.MaxOutput)
	}
	return response.Reading, err
}

// Processes lists the user's programs, without the desktop's own.
func (c *Client) Processes(ctx context.Context) ([]vmctl.Process, error) {
	response, err := c.call(ctx, wire.Request{Op: wire.Processes})
	return response.Processes, err
}
