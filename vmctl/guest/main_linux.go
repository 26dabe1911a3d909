package guest

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"os"
	"strconv"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/machine"
	"deskstudio/vmctl/guest/server"
	"deskstudio/vmctl/guest/session"
)

// Main is the helper inside a desktop. The arguments are those after `guest`; the result is the exit status.
// It serves one stream, and ends when that is closed or the screen that it started has gone.
// In a virtual machine both descriptors are listening sockets, and it outlasts their connections.
func Main(args []string) int {
	flags := flag.NewFlagSet("guest", flag.ContinueOnError)
	stream := flags.Int("stream", -1, "the open descriptor that leads to the studio")
	viewer := flags.Int("vnc", -1, "start a screen, and serve it to the VNC client on this connected socket")
	size := flags.String("size", "1920x1080", "the size of that screen")
	calls := flags.String("screen-calls", "", "serve only the screen that is running, on this socket")
	patience := flags.Int("patience", 1, "how many times longer than usual to wait for programs")
	supervise := flags.Bool("machine", false, "as root in a virtual machine: start the helper, and join it to the studio")
	if flags.Parse(args) != nil {
		return 2
	}
	var err error
	switch {
	case *calls != "":
		err = server.ServeScreenCalls(*calls)
	case *supervise:
		err = machine.Supervise("-size", *size, "-patience", strconv.Itoa(*patience))
	default:
		err = serve(vmctl.WithPatience(context.Background(), *patience), *stream, *viewer, *size)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 2
	}
	return 0
}

func serve(ctx context.Context, stream, viewer int, size string) error {
	if stream < 0 {
		return errors.New("`guest` is run by the studio inside a desktop, and is of no use by hand")
	}
	if err := keepPrivate(); err != nil {
		return err
	}
	if err := unix.SetNonblock(stream, true); err != nil {
		return fmt.Errorf("descriptor %d: %w", stream, err)
	}
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	var screen *server.Screen
	if viewer >= 0 {
		display, err := session.Start(ctx, os.NewFile(uintptr(viewer), "vnc"), size, end)
		if err != nil {
			return err
		}
		screen = server.NewScreen(display)
	}
	studio := os.NewFile(uintptr(stream), "studio")
	if listens, _ := unix.GetsockoptInt(stream, unix.SOL_SOCKET, unix.SO_ACCEPTCONN); listens == 1 {
		return serveEach(ctx, studio, screen)
	}
	return server.Serve(ctx, studio, screen)
}

// serveEach serves one connection after another, since each clone of a virtual machine meets a new studio.
func serveEach(ctx context.Context, socket *os.File, screen *server.Screen) error {
	listener, err := net.FileListener(socket)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	for {
		conn, err := listener.Accept()
		if err == nil {
			err = server.Serve(ctx, conn, screen)
		}
		if err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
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
