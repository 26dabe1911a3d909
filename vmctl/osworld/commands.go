package osworld

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
)

const launchTail = 8 << 10

// Run waits for the command, which is a line for bash, or for PowerShell on Windows. Cancelling the context ends it.
func (g *Guest) Run(ctx context.Context, command vmctl.Command) (model.Reading, error) {
	timeout := cmp.Or(command.Timeout, wire.DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout+g.server.patience+maxAttempt,
		fmt.Errorf("%w: it did not end a command at its time limit", vmctl.ErrLost))
	defer cancel()
	c := g.newCall()
	defer c.finish()
	if err := c.prepareCommand(ctx, command, timeout, wire.MaxOutput); err != nil {
		return model.Reading{}, err
	}
	return c.reading(ctx)
}

// Launch starts the command and leaves it running. The channel is never closed.
func (g *Guest) Launch(ctx context.Context, command vmctl.Command) (<-chan model.Reading, error) {
	c := g.newCall()
	if err := c.prepareCommand(ctx, command, 0, launchTail); err != nil {
		return nil, err
	}
	if _, err := c.send(ctx, c.request); err != nil {
		return nil, err
	}
	ended := make(chan model.Reading, 1)
	go func() {
		defer c.finish()
		if reading, err := c.reading(context.WithoutCancel(ctx)); err == nil {
			ended <- reading
		}
	}()
	return ended, nil
}

func (c *call) prepareCommand(ctx context.Context, command vmctl.Command, timeout time.Duration, limit int) error {
	parts, err := c.attach(ctx, bytes.NewReader(command.Stdin))
	if err != nil {
		return err
	}
	arguments := make([]string, len(command.Args))
	for i, arg := range command.Args {
		arguments[i] = c.g.machine.argument(arg)
	}
	return c.prepare(ctx, "commands.run",
		args{"line": command.Line, "args": arguments, "parts": parts, "seconds": timeout.Seconds(), "limit": limit}, timeout == 0)
}

func (c *call) reading(ctx context.Context) (reading model.Reading, err error) {
	if err := c.await(ctx, &reading); err != nil {
		return model.Reading{}, err
	}
	if max(len(reading.Stdout), len(reading.Stderr)) > wire.MaxOutput {
		return model.Reading{}, fmt.Errorf("the guest sent more than %d bytes of a command's output", wire.MaxOutput)
	}
	reading.Limit = clip(reading.Limit)
	return reading, nil
}

// Processes lists the user's programs, without the guest server and the studio's own.
func (g *Guest) Processes(ctx context.Context) ([]vmctl.Process, error) {
	response, err := g.screen(ctx, wire.Request{Op: wire.Processes})
	var server []string
	for _, p := range response.Processes {
		if p.PID == g.machine.Server {
			server = p.Args
		}
	}
	return slices.DeleteFunc(response.Processes, func(p vmctl.Process) bool {
		return slices.Equal(p.Args, server) ||
			slices.ContainsFunc(p.Args, func(arg string) bool { return strings.HasPrefix(arg, g.machine.sharedFolder()) })
	}), err
}
