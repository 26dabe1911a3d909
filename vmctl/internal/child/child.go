// Package child runs programs that must not outlive the studio. It may import vmctl/guest/wire.
package child

import (
	"os/exec"
	"runtime"
	"time"

	"deskstudio/vmctl/guest/wire"
)

// Process is a running child.
type Process struct {
	Cmd   *exec.Cmd
	Log   wire.Tail // the end of what it wrote as errors
	Ended chan struct{}
}

// Spawn starts the command out of reach of the terminal's Ctrl-C. Linux kills it when the thread that
// started it ends, not the process, so that thread is held for as long as the command runs.
func Spawn(cmd *exec.Cmd) (*Process, error) {
	p := &Process{Cmd: cmd, Ended: make(chan struct{})}
	detach(cmd)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = "/", &p.Log, 5*time.Second
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.Ended)
		err := cmd.Start()
		if started <- err; err == nil {
			_ = cmd.Wait() // the log says why it ended
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// Kill returns when the process has ended.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill() // fails only if it has ended
	<-p.Ended
}
