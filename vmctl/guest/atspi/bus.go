// Package atspi reads the controls of a window from the AT-SPI accessibility bus. It may import model.
package atspi

import (
	"context"
	"fmt"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	registryName = "org.a11y.atspi.Registry"
	rootPath     = "/org/a11y/atspi/accessible/root"
	objectEvents = "org.a11y.atspi.Event.Object"
)

// Bus is a connection to the accessibility bus. It is safe for concurrent use.
type Bus struct {
	conn *dbus.Conn
	pids sync.Map // of int, by bus name, which is never used twice

	mu    sync.Mutex
	focus map[string]dbus.ObjectPath // what each program last said had the focus
}

// Connect finds the bus through the session's, starting it if need be, and asks programs to report their focus.
func Connect(ctx context.Context) (*Bus, error) {
	session, err := dbus.ConnectSessionBus()
	if err != nil {
		return nil, fmt.Errorf("the session bus: %w", err)
	}
	defer session.Close()
	var address string
	if err := session.Object("org.a11y.Bus", "/org/a11y/bus").CallWithContext(ctx, "org.a11y.Bus.GetAddress", 0).Store(&address); err != nil {
		return nil, fmt.Errorf("finding the accessibility bus: %w", err)
	}
	b := &Bus{focus: map[string]dbus.ObjectPath{}}
	if b.conn, err = dbus.Connect(address, dbus.WithSignalHandler(focusWatcher{b})); err != nil {
		return nil, fmt.Errorf("the accessibility bus: %w", err)
	}
	err = b.conn.AddMatchSignalContext(ctx, dbus.WithMatchInterface(objectEvents), dbus.WithMatchMember("StateChanged"), dbus.WithMatchArg(0, "focused"))
	if err == nil {
		err = b.conn.Object(registryName, "/org/a11y/atspi/registry").
			CallWithContext(ctx, registryName+".RegisterEvent", 0, "object:state-changed:focused", []string{}, "").Err
	}
	if err != nil {
		_ = b.conn.Close()
		return nil, fmt.Errorf("the accessibility registry: %w", err)
	}
	return b, nil
}

// Connected reports whether the bus is still there.
func (b *Bus) Connected() bool { return b.conn.Connected() }

// focusWatcher runs in the connection's reader, so a program's signals are taken in before its next reply.
type focusWatcher struct{ bus *Bus }

func (w focusWatcher) DeliverSignal(iface, _ string, signal *dbus.Signal) {
	if iface != objectEvents || len(signal.Body) < 2 || signal.Body[0] != "focused" || signal.Body[1] != int32(1) {
		return
	}
	w.bus.mu.Lock()
	defer w.bus.mu.Unlock()
	w.bus.focus[signal.Sender] = signal.Path
}

func (b *Bus) lastFocus(program string) node {
	b.mu.Lock()
	defer b.mu.Unlock()
	return node{program, b.focus[program]}
}

// correctFocus keeps the result of a search, unless the program has spoken since it began.
func (b *Bus) correctFocus(stale, found node) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.focus[stale.Program] == stale.Path {
		b.focus[stale.Program] = found.Path
	}
}

func (b *Bus) pidOf(ctx context.Context, program string) int {
	if pid, ok := b.pids.Load(program); ok {
		return pid.(int)
	}
	var pid uint32
	if b.conn.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.GetConnectionUnixProcessID", 0, program).Store(&pid) != nil {
		return -1
	}
	b.pids.Store(program, int(pid))
	return int(pid)
}
