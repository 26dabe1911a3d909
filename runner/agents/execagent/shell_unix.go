//go:build unix

package execagent

import (
	"os"
	"os/exec"
	"syscall"
)

// shell gives the command a process group of its own, so that what it starts ends with it.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func killAll(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// notFound reports whether an exit status is the shell's for a program that it could not start.
func notFound(status int) bool { return status == 126 || status == 127 }
