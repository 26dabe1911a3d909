package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"syscall"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
)

// The values of Reading.Limit.
var (
	errTime   = errors.New("time")
	errOutput = errors.New("output")
)

// start runs the command in a session of its own, which the end of the context kills. Wait gives its exit status.
func start(ctx context.Context, command vmctl.Command, stdout, stderr io.Writer) (wait func() int, err error) {
	cmd := exec.CommandContext(ctx, "/bin/bash", append([]string{"-c", command.Line, "bash"}, command.Args...)...)
	cmd.Dir = os.Getenv("HOME")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	out, err := newOutput(stdout)
	if err != nil {
		return nil, err
	}
	errs, err := newOutput(stderr)
	if err != nil {
		out.finish()
		return nil, err
	}
	finish := func() { out.finish(); errs.finish() }
	cmd.Stdout, cmd.Stderr = out.writer, errs.writer
	if err := errors.Join(feed(cmd, command.Stdin), cmd.Start()); err != nil {
		finish()
		return nil, fmt.Errorf("cannot start the command: %w", err)
	}
	return func() int {
		_ = cmd.Wait() // the status says how it ended
		finish()
		if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
			return 128 + int(status.Signal())
		}
		return cmd.ProcessState.ExitCode()
	}, nil
}

// feed gives the command its input without making Wait depend on its being read.
func feed(cmd *exec.Cmd, input []byte) error {
	if len(input) == 0 {
		return nil
	}
	pipe, err := cmd.StdinPipe()
	if err == nil {
		go func() {
			_, _ = pipe.Write(input)
			_ = pipe.Close()
		}()
	}
	return err
}

func run(ctx context.Context, command vmctl.Command) (model.Reading, error) {
	limited, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	overflow := func() { stop(errOutput) }
	stdout, stderr := &head{overflow: overflow}, &head{overflow: overflow}
	limited, cancel := context.WithTimeoutCause(limited, cmp.Or(command.Timeout, wire.DefaultTimeout), errTime)
	defer cancel()
	wait, err := start(limited, command, stdout, stderr)
	var reading model.Reading
	if err == nil {
		code := wait()
		reading = model.Reading{Stdout: stdout.data, Stderr: stderr.data, Code: code}
	}
	if cause := context.Cause(limited); errors.Is(cause, errTime) || errors.Is(cause, errOutput) {
		reading.Limit = cause.Error()
		return reading, nil
	}
	return reading, cmp.Or(err, ctx.Err())
}

// launches holds each launched command's end until the studio has asked for it.
type launches struct {
	last atomic.Uint64
	ends sync.Map // of chan model.Reading
}

func (l *launches) start(command vmctl.Command) (uint64, error) {
	var stdout, stderr wire.Tail
	wait, err := start(context.Background(), command, &stdout, &stderr)
	if err != nil {
		return 0, err
	}
	id, end := l.last.Add(1), make(chan model.Reading, 1)
	l.ends.Store(id, end)
	go func() {
		code := wait()
		end <- model.Reading{Stdout: stdout.Bytes(), Stderr: stderr.Bytes(), Code: code}
	}()
	return id, nil
}

func (l *launches) await(ctx context.Context, id uint64) (model.Reading, error) {
	end, ok := l.ends.LoadAndDelete(id)
	if !ok {
		return model.Reading{}, fmt.Errorf("there is no launch %d", id)
	}
	select {
	case reading := <-end.(chan model.Reading):
		return reading, nil
	case <-ctx.Done():
		return model.Reading{}, ctx.Err()
	}
}
