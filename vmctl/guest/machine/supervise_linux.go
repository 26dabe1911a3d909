package machine

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"deskstudio/model"
	"deskstudio/vmctl/guest/layout"
	"deskstudio/vmctl/guest/wire"
)

const socketDir = "/run/studio"

// Supervise starts the helper with these further arguments, and returns when that has ended.
func Supervise(args ...string) error {
	control, err := openPort(wire.ControlPort)
	if err != nil {
		return err
	}
	helper, err := startHelper(args)
	if err != nil {
		return err
	}
	ended := make(chan error, 2)
	go func() { ended <- serveWakes(control) }()
	go func() {
		_ = helper.Wait() // the state says how it ended; it was not to end at all
		ended <- fmt.Errorf("the helper ended (%s)", helper.ProcessState)
	}()
	return <-ended
}

func startHelper(args []string) (*exec.Cmd, error) {
	id, err := strconv.Atoi(layout.UserID)
	if err != nil {
		return nil, err
	}
	folders := []string{layout.RuntimeDir, model.Home}
	for _, name := range layout.HomeFolders {
		folders = append(folders, filepath.Join(model.Home, name))
	}
	for _, folder := range folders {
		err = errors.Join(err, os.MkdirAll(folder, 0o755), os.Chown(folder, id, id))
	}
	if err := errors.Join(err, os.Chmod(layout.RuntimeDir, 0o700), os.MkdirAll(socketDir, 0o700)); err != nil {
		return nil, err
	}
	cmd := exec.Command("/proc/self/exe", append([]string{"guest", "-stream", "3", "-vnc", "4"}, args...)...)
	for _, port := range []int{wire.HelperPort, wire.ScreenPort} {
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: socketOf(port)})
		if err != nil {
			return nil, err
		}
		file, err := listener.File()
		if err != nil {
			return nil, err
		}
		cmd.ExtraFiles = append(cmd.ExtraFiles, file)
	}
	cmd.Dir, cmd.Env, cmd.Stderr = model.Home, slices.Concat(layout.Environment, layout.ScreenEnvironment), os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(id), Gid: uint32(id)}}
	return cmd, cmd.Start()
}

func socketOf(port int) string { return filepath.Join(socketDir, strconv.Itoa(port)) }
