package session

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/guest/x11"
)

const background = 0x3b4a5a

// Start brings up a screen of the size, such as "1920x1080", and returns when it takes windows. The display and
// the bus are those that the environment names. Xvnc serves the viewer's socket, and listens on none.
// If one of the programs ends, then or later, end is told why and must cancel the context.
func Start(ctx context.Context, viewer *os.File, size string, end context.CancelCauseFunc) (*x11.Display, error) {
	if err := os.MkdirAll("/tmp/.X11-unix", 0o700); err != nil {
		return nil, err
	}
	server := exec.Command("Xtigervnc", os.Getenv("DISPLAY"), "-inetd", "-rfbport", "-1", "-SecurityTypes", "None",
		"-geometry", size, "-depth", "24", "-dpi", "96", "-nolisten", "tcp", "-noreset", "-s", "0",
		"-desktop", "Desk Studio", "-FrameRate", "120", "-SendPrimary=0", "-SetPrimary=0", "-displayfd", readyFD)
	server.Stdin = viewer
	serverReady, err := startAnnounced(ctx, server, end)
	_ = viewer.Close()
	if err != nil {
		return nil, err
	}
	busReady, err := startAnnounced(ctx, exec.Command("dbus-daemon", "--session", "--nofork", "--nopidfile",
		"--address="+os.Getenv("DBUS_SESSION_BUS_ADDRESS"), "--print-address="+readyFD), end)
	if err != nil {
		return nil, err
	}
	if err := serverReady(); err != nil {
		return nil, err
	}
	if err := start(exec.Command("openbox", "--sm-disable"), end); err != nil {
		return nil, err
	}
	display, err := x11.Open()
	if err != nil {
		return nil, err
	}
	if err := display.Paint(background); err != nil {
		return nil, err
	}
	if err := busReady(); err != nil {
		return nil, err
	}
	return display, display.AwaitManager(ctx)
}

func start(cmd *exec.Cmd, end context.CancelCauseFunc) error {
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer writer.Close()
	cmd.Stdout, cmd.Stderr = writer, writer
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	var log wire.Tail
	go func() {
		defer reader.Close()
		_, _ = reader.WriteTo(&log)
	}()
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = cmd.Wait() // the state says how it ended; it was not to end at all
		end(fmt.Errorf("%s ended (%s) %s", filepath.Base(cmd.Path), cmd.ProcessState, log.String()))
	}()
	return nil
}

// readyFD is where a program writes a line once it takes connections. Xvnc moves its viewer to 3.
const readyFD = "4"

func startAnnounced(ctx context.Context, cmd *exec.Cmd, end context.CancelCauseFunc) (ready func() error, err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writer.Close()
	cmd.ExtraFiles = []*os.File{nil, writer}
	return func() error {
		defer reader.Close()
		if _, err := bufio.NewReader(reader).ReadString('\n'); err != nil {
			<-ctx.Done()
		}
		return context.Cause(ctx)
	}, start(cmd, end)
}
