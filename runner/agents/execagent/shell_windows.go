package execagent

import (
	"os"
	"os/exec"
	"syscall"
)

func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /s /c "` + command + `"`}
	return cmd
}

func killAll(leader *os.Process) { _ = leader.Kill() }

// notFound reports whether an exit status is the shell's for a program that it could not start.
func notFound(status int) bool { return status == 9009 }
