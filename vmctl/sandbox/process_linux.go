package sandbox

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"deskstudio/vmctl/guest/wire"
)

// process is a child that cannot outlive the studio.
type process struct {
	cmd   *exec.Cmd
	log   wire.Tail
	ended chan struct{}
}

// spawn starts the command out of reach of the terminal's Ctrl-C. The kernel kills it when the thread that
// started it ends, not the process, so that thread is held for as long as the command runs.
func spawn(cmd *exec.Cmd, as *syscall.Credential) (*process, error) {
	p := &process{cmd: cmd, ended: make(chan struct{})}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setsid: true, Credential: as}
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = "/", &p.log, 5*time.Second
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.ended)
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

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails only if it has ended
	<-p.ended
}
