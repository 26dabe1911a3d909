package guest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl/guest/server"
	"deskstudio/vmctl/guest/session"
)

// Main is the helper inside a desktop. The arguments are those after `guest`; the result is the exit status.
// It serves one stream, and ends when that is closed or the screen that it started has gone.
func Main(args []string) int {
	flags := flag.NewFlagSet("guest", flag.ContinueOnError)
	stream := flags.Int("stream", -1, "the open descriptor that leads to the studio")
	viewer := flags.Int("vnc", -1, "start a screen, and serve it to the VNC client on this connected socket")
	size := flags.String("size", "1920x1080", "the size of that screen")
	calls := flags.String("screen-calls", "", "serve only the screen that is running, on this socket")
	if flags.Parse(args) != nil {
		return 2
	}
	if *calls != "" {
		fmt.Fprintln(os.Stderr, server.ServeScreenCalls(*calls))
		return 2
	}
	if err := serve(*stream, *viewer, *size); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
	return 0
}

func serve(stream, viewer int, size string) error {
	if stream < 0 {
		return errors.New("`guest` is run by the studio inside a desktop, and is of no use by hand")
	}
	if err := keepPrivate(); err != nil {
		return err
	}
	if err := unix.SetNonblock(stream, true); err != nil {
		return fmt.Errorf("descriptor %d: %w", stream, err)
	}
	ctx, end := context.WithCancelCause(context.Background())
	defer end(nil)
	var screen *server.Screen
	if viewer >= 0 {
		display, err := session.Start(ctx, os.NewFile(uintptr(viewer), "vnc"), size, end)
		if err != nil {
			return err
		}
		screen = server.NewScreen(display)
	}
	return server.Serve(ctx, os.NewFile(uintptr(stream), "studio"), screen)
}

// keepPrivate stops the user's programs from inheriting the helper's descriptors or reaching them through /proc.
func keepPrivate() error {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	for _, entry := range open {
		var fd int
		if _, err := fmt.Sscan(entry.Name(), &fd); err == nil && fd > unix.Stderr {
			unix.CloseOnExec(fd)
		}
	}
	_ = os.WriteFile("/proc/self/comm", []byte("studio-guest"), 0) // only a name for ps
	return unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
}
