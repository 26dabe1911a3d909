package execagent

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"deskstudio/runner"
)

const (
	longestLine = 16 << 20
	keptErrors  = 4096 // bytes from the end of standard error
	shownErrors = 400
	leavingTime = 2 * time.Second // to exit by itself, once its input has ended
)

// program is the agent's process, with all that it starts.
type program struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	output  *os.File
	lines   chan []byte // closed when its output ends
	readErr error
	errors  tail
	exited  chan struct{}
	stopped chan struct{}
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-keptErrors, 0):]
	return len(data), nil
}

func start(command string) (*program, error) {
	p := &program{cmd: shell(command), lines: make(chan []byte), exited: make(chan struct{}), stopped: make(chan struct{})}
	// Wait would close a pipe of exec's own, and lose the last reply of a program that exits after writing it.
	output, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	p.output, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = output, theirs, &p.errors, leavingTime
	if p.input, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	go p.read()
	go func() {
		_ = p.cmd.Wait() // how it ended is in ProcessState
		close(p.exited)
	}()
	return p, nil
}

func (p *program) read() {
	defer close(p.lines)
	scanner := bufio.NewScanner(p.output)
	scanner.Buffer(nil, longestLine)
	for scanner.Scan() {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			select {
			case p.lines <- bytes.Clone(line):
			case <-p.stopped:
				return
			}
		}
	}
	p.readErr = scanner.Err()
}

// exchange writes a line and reads one.
func (p *program) exchange(ctx context.Context, line []byte, first bool) ([]byte, error) {
	go func() { _, _ = p.input.Write(append(line, '\n')) }() // it may never read, and that shows in its reply
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case reply, open := <-p.lines:
		if open {
			return reply, nil
		}
	}
	if p.readErr != nil {
		return nil, fmt.Errorf("its reply cannot be read: %w", p.readErr)
	}
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-p.exited:
	}
	said := runner.Redact(strings.TrimSpace(string(p.errors)))
	err := fmt.Errorf("it ended with %s", p.cmd.ProcessState)
	if said != "" {
		err = fmt.Errorf("%w: %q", err, strings.ToValidUTF8(said[max(len(said)-shownErrors, 0):], ""))
	}
	if first && notFound(p.cmd.ProcessState.ExitCode()) {
		return nil, fmt.Errorf("%w: %w", runner.ErrNoAgent, err)
	}
	return nil, err
}

func (p *program) stop() {
	close(p.stopped)
	_ = p.input.Close()
	select {
	case <-p.exited:
	case <-time.After(leavingTime):
	}
	killAll(p.cmd.Process)
	<-p.exited
	_ = p.output.Close()
}
