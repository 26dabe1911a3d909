package x11

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb/xproto"

	"deskstudio/vmctl"
)

// tokenField is a word of _NET_WM_PING that programs send back untouched. The timestamp will not do:
// some toolkits set their clock by it.
const tokenField = 3

type pings struct {
	last    atomic.Uint32
	waiting sync.Map // of chan struct{}, by token
}

func (p *pings) answered(token uint32) {
	if answer, ok := p.waiting.LoadAndDelete(token); ok {
		close(answer.(chan struct{}))
	}
}

var pingWait = vmctl.Wait{For: "the window's program to handle its input", Deadline: 30 * time.Second, Hint: "it may be busy or hung"}

// Ping returns when the window's program has handled all input sent to it so far, or the window has gone.
// For no window, it waits only for the window manager.
func (d *Display) Ping(ctx context.Context, id uint64) error {
	if err := d.awaitPresses(ctx); err != nil || id == 0 {
		return err
	}
	window := xproto.Window(id)
	if !slices.Contains(d.property(window, "WM_PROTOCOLS").words(), uint32(d.atom("_NET_WM_PING"))) {
		return d.awaitAsleep(ctx, window)
	}
	token, answer := d.pings.last.Add(1), make(chan struct{})
	d.pings.waiting.Store(token, answer)
	defer d.pings.waiting.Delete(token)
	if d.send(window, window, 0, "WM_PROTOCOLS", [5]uint32{uint32(d.atom("_NET_WM_PING")), 0, uint32(window), token}) != nil {
		return d.sync() // the window has gone
	}
	wait := pingWait
	wait.Deadline = vmctl.Stretch(ctx, wait.Deadline)
	deadline := time.After(wait.Deadline)
	// Looking takes the processor from the program, which matters where that is emulated.
	for pause := vmctl.Stretch(ctx, 20*time.Millisecond); ; pause = min(2*pause, vmctl.Stretch(ctx, 160*time.Millisecond)) {
		select {
		case <-answer:
			return nil
		case <-time.After(pause):
			if _, gone := d.find(id); gone != nil {
				return d.sync()
			}
		case <-deadline:
			return &vmctl.TimeoutError{Wait: wait}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// awaitAsleep stands in for a ping where the program, like xterm, answers none. A program with input waiting
// is runnable, and one that is waiting for the X server wakes during a round trip of ours. So one that
// sleeps through several round trips has nothing left to read; nor has one that wakes on a timer, but is
// found asleep time after time.
func (d *Display) awaitAsleep(ctx context.Context, window xproto.Window) error {
	const undisturbed, dozing = 2, 7
	pid := d.property(window, "_NET_WM_PID").word()
	previous, quiet, naps := "", 0, 0
	return pingWait.Until(ctx, func(context.Context) (bool, error) {
		if err := d.sync(); err != nil {
			return false, err
		}
		switches, asleep := activity(pid)
		if quiet++; !asleep || switches != previous {
			previous, quiet = switches, 0
		}
		if naps++; !asleep {
			naps = 0
		}
		return quiet >= undisturbed || naps >= dozing, nil
	})
}

// activity gives a process's counts of context switches. One that is unknown or has ended counts as asleep.
func activity(pid uint32) (switches string, asleep bool) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, switches, _ = strings.Cut(string(status), "voluntary_ctxt_switches:")
	return switches, err != nil || strings.Contains(string(status), "State:\tS") || strings.Contains(string(status), "State:\tZ")
}
