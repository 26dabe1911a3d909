// Command studio is Desk Studio: the window by default, and subcommands. It holds flags and printing only.
// With the build tag headless it has no window, needs no C library, and also serves as the helper in guests.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"deskstudio/vmctl/guest"
)

// The exit statuses.
const (
	exitGood  = 0
	exitNo    = 1
	exitError = 2
)

// version is set by the Makefile.
var version = "development"

// commands are the subcommands. Each one's file adds it.
var commands []func() *cobra.Command

// exitStatus ends a command that has already said what it had to.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// exitWith is the error that makes the program end with this status.
func exitWith(status int) error {
	if status == exitGood {
		return nil
	}
	return exitStatus(status)
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == "guest" {
		os.Exit(guest.Main(os.Args[2:]))
	}
	os.Exit(execute())
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	var status exitStatus
	switch err := rootCommand().ExecuteContext(ctx); {
	case err == nil:
		return exitGood
	case errors.As(err, &status):
		return int(status)
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "studio: interrupted")
	default:
		printError(err)
	}
	return exitError
}

func rootCommand() *cobra.Command {
	root := windowCommand()
	root.Version = version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}
