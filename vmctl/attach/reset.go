package attach

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"deskstudio/vmctl"
)

var resetWait = vmctl.Wait{For: "the reset command", Deadline: 15 * time.Minute,
	Hint: "it must return once the desktop is booting, and ask nothing"}

// reset discards the command's output, which may repeat an address or a password.
func reset(ctx context.Context, line string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, resetWait.Deadline, &vmctl.TimeoutError{Wait: resetWait})
	defer cancel()
	cmd := shell(ctx, line)
	cmd.Dir, _ = os.UserHomeDir() // never a workspace, which may be a stranger's
	err := cmd.Run()
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case ran:
		return fmt.Errorf("the reset command failed (%s); run it in a terminal to see why", exit.ProcessState)
	case err != nil:
		return fmt.Errorf("the reset command did not start: %w", err)
	}
	return nil
}
