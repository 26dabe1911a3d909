package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/layout"
	"deskstudio/vmctl/internal/child"
)

// standInID is who a sandbox runs as when the studio is root: otherwise the guest, though it has no
// capabilities, would own every file and device that it can see. Debian reserves the number, and no account has it.
const standInID = 65533

// box is a running bubblewrap, with the helper inside.
type box struct {
	*child.Process
	init   *os.Process // the first process inside; the kernel ends the rest with it
	helper net.Conn
	viewer net.Conn // nil without a screen
}

func startBox(helper *os.File, spec vmctl.Spec) (_ *box, err error) {
	b := &box{}
	defer func() {
		if err != nil {
			b.stop()
		}
	}()
	info, infoWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer info.Close()
	var args arguments
	args.add("--info-fd", args.pass(infoWriter))
	err = b.run(&args, helper, spec)
	args.close()
	if err != nil {
		return nil, err
	}
	var started struct {
		PID int `json:"child-pid"`
	}
	if json.NewDecoder(info).Decode(&started) != nil {
		b.Kill()
		return nil, refused(b.Log.String())
	}
	b.init, err = os.FindProcess(started.PID)
	return b, err
}

func (b *box) run(args *arguments, helper *os.File, spec vmctl.Spec) (err error) {
	if err := args.layOut(); err != nil {
		return err
	}
	program, err := unix.FcntlInt(helper.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return err
	}
	command := []string{"/proc/self/fd/" + args.pass(os.NewFile(uintptr(program), "helper")), "guest"}
	var fd string
	if b.helper, fd, err = args.connect(); err != nil {
		return err
	}
	command = append(command, "-stream", fd)
	env := layout.Environment
	if !spec.FilesOnly {
		if b.viewer, fd, err = args.connect(); err != nil {
			return err
		}
		command = append(command, "-vnc", fd, "-size", fmt.Sprintf("%dx%d", spec.Screen.Width, spec.Screen.Height))
		env = slices.Concat(env, layout.ScreenEnvironment)
		args.add("--remount-ro", "/") // without a screen it stays writable, to take a state's files wherever they lie
	}
	b.Process, err = args.bubblewrap(env, command...)
	return err
}

// bubblewrap runs the command in the sandbox that the arguments describe.
func (a *arguments) bubblewrap(env []string, command ...string) (*child.Process, error) {
	cmd := exec.Command("bwrap", slices.Concat(a.list, []string{"--chdir", model.Home, "--"}, command)...)
	cmd.Env, cmd.ExtraFiles = env, a.files
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: standInID, Gid: standInID}}
	}
	return child.Spawn(cmd)
}

// connect makes a pair of connected sockets, which have no name that anyone else could open, and passes one.
func (a *arguments) connect() (ours net.Conn, theirs string, err error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, "", os.NewSyscallError("socketpair", err)
	}
	_ = unix.SetsockoptInt(pair[1], unix.SOL_SOCKET, unix.SO_SNDBUF, 8<<20) // room for a frame, as far as the kernel allows
	theirs = a.pass(os.NewFile(uintptr(pair[1]), "guest"))
	file := os.NewFile(uintptr(pair[0]), "host")
	defer file.Close()
	ours, err = net.FileConn(file)
	return ours, theirs, err
}

// stop returns when nothing that ran inside is left.
func (b *box) stop() {
	if b.init != nil {
		// Bubblewrap ends when it has reaped its init, which the kernel holds until all the others are gone.
		if err := b.init.Kill(); err == nil || errors.Is(err, os.ErrProcessDone) {
			select {
			case <-b.Ended:
			case <-time.After(10 * time.Second):
			}
		}
		_ = b.init.Release()
	}
	if b.Process != nil {
		b.Kill()
	}
	for _, conn := range []net.Conn{b.helper, b.viewer} {
		if conn != nil {
			_ = conn.Close()
		}
	}
}

func refused(log string) error {
	return fmt.Errorf("the sandbox did not start: %s; `studio doctor` says what this machine lacks", log)
}
