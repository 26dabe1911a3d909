package attach

import (
	"context"
	"os/exec"
	"syscall"
)

// shell hands the line over unquoted, since cmd.exe does not read Go's quoting.
func shell(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + line + `"`, HideWindow: true}
	return cmd
}
