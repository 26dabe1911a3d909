package desktoptest

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

func commandClauses() []clause {
	return []clause{
		{name: "a command's input output and status are exact", test: exactCommand},
		{name: "a command is stopped at its limits", test: commandLimits},
		{name: "a command's background programs are not waited for", test: backgroundPrograms},
		{name: "cancelling ends a command", test: cancelledCommand},
		{name: "a launched program is listed and its end reported", screen: true, test: launchedProgram},
	}
}

func lifeClauses() []clause {
	return []clause{
		{name: "a reset undoes files processes and settings", screen: true, needs: Reset, test: resetUndoes},
		{name: "killing the helper loses the desktop", screen: true, needs: OwnHelper, test: killedHelper},
	}
}

func (p probe) run(command vmctl.Command) model.Reading {
	p.t.Helper()
	reading, err := p.guest.Run(p.ctx, command)
	require.NoError(p.t, err)
	return reading
}

func (p probe) processes() []vmctl.Process {
	p.t.Helper()
	processes, err := p.guest.Processes(p.ctx)
	require.NoError(p.t, err)
	return processes
}

func (p probe) running(args ...string) bool {
	return slices.ContainsFunc(p.processes(), func(process vmctl.Process) bool { return slices.Equal(process.Args, args) })
}

func exactCommand(t *testing.T, p probe) {
	assert.Equal(t, "user /home/user /home/user\n", p.sh(`echo $(id -un) "$HOME" "$PWD"`))
	assert.Equal(t, model.Reading{Stdout: []byte("\x00\xff 1+1\r\n"), Stderr: []byte("$(x) 'y'"), Code: 3},
		p.run(vmctl.Command{Line: `cat; printf %s "$1" >&2; exit 3`, Args: []string{"$(x) 'y'"}, Stdin: []byte("\x00\xff 1+1\r\n")}))
	assert.Equal(t, 127, p.run(vmctl.Command{Line: "no-such-program"}).Code)
	assert.Equal(t, 128+9, p.run(vmctl.Command{Line: "kill -9 $$"}).Code)
	assert.Zero(t, p.run(vmctl.Command{Line: "true", Stdin: bytes.Repeat([]byte("unread"), 1<<18)}).Code)
	assert.Len(t, p.sh("head -c 1000000 /dev/zero"), 1000000)
}

func commandLimits(t *testing.T, p probe) {
	assert.Contains(t, p.run(vmctl.Command{Line: "sleep 901 & sleep 901", Timeout: 100 * time.Millisecond}).Limit, "time")
	assert.Contains(t, p.run(vmctl.Command{Line: "yes", Timeout: patience}).Limit, "output")
	Eventually(t, "their programs to end", func() bool { return !p.running("sleep", "901") && !p.running("yes") })
}

func backgroundPrograms(t *testing.T, p probe) {
	assert.Equal(t, "started\n", p.sh("mkfifo gate; (read < gate; echo late; exec sleep 902) & echo started"))
	p.sh("echo > gate; rm gate")
	Eventually(t, "the program to survive writing", func() bool { return p.running("sleep", "902") })
}

func cancelledCommand(t *testing.T, p probe) {
	ctx, cancel := context.WithCancel(p.ctx)
	defer cancel()
	failed := make(chan error, 1)
	go func() {
		_, err := p.guest.Run(ctx, vmctl.Command{Line: "sleep 903", Timeout: time.Hour})
		failed <- err
	}()
	Eventually(t, "the command to start", func() bool { return p.running("sleep", "903") })
	cancel()
	assert.Equal(t, context.Canceled, receive(t, "the call to return", failed))
	Eventually(t, "the command to end", func() bool { return !p.running("sleep", "903") })
}

func launchedProgram(t *testing.T, p probe) {
	require.Empty(t, p.processes(), "the desktop's own programs are left out")
	ctx, cancel := context.WithCancel(p.ctx)
	ended, err := p.guest.Launch(ctx, vmctl.Command{Line: "mkdir work; cd work; echo last words >&2; exec sleep 904 3> held"})
	cancel()
	require.NoError(t, err)
	Eventually(t, "the program to start", func() bool { return p.running("sleep", "904") })
	process := p.processes()[0]
	assert.Equal(t, work, process.Dir)
	assert.Contains(t, process.Files, work+"/held")
	p.sh("kill " + strconv.Itoa(process.PID))
	assert.Equal(t, model.Reading{Stderr: []byte("last words\n"), Code: 128 + 15}, receive(t, "its end", ended))
}

func resetUndoes(t *testing.T, p probe) {
	const look = "ls ~/made /tmp/made 2>/dev/null; xprop -root SETTING"
	fresh := p.sh(look)
	p.sh("touch ~/made /tmp/made; xprop -root -f SETTING 8s -set SETTING on; sleep 905 &")
	Eventually(t, "the program to start", func() bool { return p.running("sleep", "905") })
	require.NoError(t, p.Stop())
	assert.ErrorIs(t, p.Err(), vmctl.ErrLost)
	p = newProbe(t, p.provider, p.spec)
	assert.NoError(t, p.Err())
	assert.Equal(t, fresh, p.sh(look))
	assert.False(t, p.running("sleep", "905"))
}

func killedHelper(t *testing.T, p probe) {
	_, err := p.guest.Run(p.ctx, vmctl.Command{Line: "kill -9 $PPID; sleep 906"})
	assert.ErrorIs(t, err, vmctl.ErrLost)
	receive(t, "the desktop to end", p.Done())
	assert.ErrorIs(t, p.Err(), vmctl.ErrLost)
	_, err = p.guest.Windows(p.ctx)
	assert.ErrorIs(t, err, vmctl.ErrLost)
}
