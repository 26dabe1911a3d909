package recorder

import (
	"context"
	"strings"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// guardEvery is how often a guard looks at the windows while no key comes.
const guardEvery = 50 * time.Millisecond

// guardDeadline is how long the end of some typing waits to learn where it went.
var guardDeadline = 5 * time.Second

// guard finds out whether a step's keys went into a password field. Asking before a key is not enough, since
// the focus may move first. So a key counts as cleared only once the program has handled it and the focus is
// still not on a password. What is never cleared is not kept. A nil guard has nothing to clear.
type guard struct {
	desktop vmctl.Desktop
	window  uint64
	known   bool // the focus was read before the first key
	wake    chan struct{}
	stop    context.CancelFunc

	mu            sync.Mutex
	keys, cleared int
	secret, moved bool
}

// spells reports whether an action's keys could be part of a password: all but shortcuts and keys that type nothing.
func spells(a model.Action) bool {
	if a.Type != model.Key {
		return a.Type == model.Type
	}
	keys, err := vmctl.ParseKeys(a.Keys)
	if err != nil {
		return true
	}
	last := keys[len(keys)-1]
	_, types := last.Rune()
	unnamed := strings.HasPrefix(vmctl.KeyName(last), "0x")                           // dead keys, and letters by their old numbers
	shortcut := strings.Contains(a.Keys, "ctrl+") != strings.Contains(a.Keys, "alt+") // both together are AltGr on Windows
	return (types || unnamed) && !shortcut
}

func startGuard(ctx context.Context, d vmctl.Desktop, step model.Step, known bool) *guard {
	g := &guard{desktop: d, window: step.Window.ID, known: known, secret: step.Control.Password, wake: make(chan struct{}, 1)}
	ctx, g.stop = context.WithCancel(ctx)
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-g.wake:
			case <-time.After(guardEvery):
			}
			g.look(ctx)
		}
	}()
	return g
}

func (g *guard) look(ctx context.Context) {
	g.mu.Lock()
	keys, fresh := g.keys, g.keys > g.cleared && !g.secret
	g.mu.Unlock()
	windows, err := catchUp(ctx, g.desktop)
	var focus model.Control
	if err == nil && fresh {
		focus, err = g.desktop.Guest().Focused(ctx)
	}
	if err != nil {
		return
	}
	elsewhere := activeWindow(windows).ID != g.window
	g.mu.Lock()
	defer g.mu.Unlock()
	g.moved = g.moved || elsewhere
	if fresh {
		g.secret, g.cleared = focus.Password || elsewhere && !g.known, keys
	}
}

// sent says that one more key has gone to the desktop.
func (g *guard) sent() {
	if g == nil {
		return
	}
	g.mu.Lock()
	g.keys++
	g.mu.Unlock()
	select {
	case g.wake <- struct{}{}:
	default:
	}
}

func (g *guard) holds(condition func() bool) bool {
	if g == nil {
		return false
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	return condition()
}

func (g *guard) pending() bool {
	return g.holds(func() bool { return !g.secret && g.cleared < g.keys })
}

// windowChanged reports that further keys belong to a step of their own. A password stays one secret
// step, even if another window takes the rest of it.
func (g *guard) windowChanged() bool {
	return g.holds(func() bool { return g.moved && !g.secret })
}

// close waits for the answer. It must come before any input that could move the focus.
func (g *guard) close(ctx context.Context) (secret, sure bool) {
	if g == nil {
		return false, true
	}
	defer g.stop()
	wait := vmctl.Wait{For: "the focused control", Deadline: guardDeadline}
	if wait.Until(ctx, func(context.Context) (bool, error) { return !g.pending(), nil }) != nil {
		return true, false
	}
	return g.holds(func() bool { return g.secret }), true
}
