package atspi

import (
	"context"
	"image"

	"github.com/godbus/dbus/v5"

	"deskstudio/model"
)

// node names an element of the tree. An element may vanish at any moment, so a call that fails gives a zero
// value; whoever started the walk asks the context whether it was the program that stopped answering.
type node struct {
	Program string
	Path    dbus.ObjectPath
}

func (n node) valid() bool { return n.Path != "" && n.Path != "/org/a11y/atspi/null" }

// states is the low word of an AtspiStateSet.
type states uint32

const (
	stateActive             states = 1 << 1
	stateFocused            states = 1 << 12
	stateSelectable         states = 1 << 22
	stateSelected           states = 1 << 23
	stateShowing            states = 1 << 25
	stateManagesDescendants states = 1 << 31
)

// The values of AtspiRole that are told apart by number: toolkits disagree about their names.
const (
	roleMenu         = 33
	roleMenuBar      = 34
	rolePasswordText = 40
)

const (
	accessible   = "org.a11y.atspi.Accessible"
	component    = "org.a11y.atspi.Component"
	screenCoords = uint32(0)
	// maxChildren is far above any real container, and far below a spreadsheet, which claims every cell.
	maxChildren = 1000
)

// ask sends a call at once; the result waits for its reply. Several thus share one round trip.
func ask[T any](ctx context.Context, b *Bus, n node, method string, args ...any) func() T {
	call := b.conn.Object(n.Program, n.Path).GoWithContext(ctx, method, dbus.FlagNoAutoStart, nil, args...)
	return func() (value T) {
		_ = (<-call.Done).Store(&value)
		return value
	}
}

func property[T any](ctx context.Context, b *Bus, n node, name string) func() T {
	return ask[T](ctx, b, n, "org.freedesktop.DBus.Properties.Get", accessible, name)
}

func (b *Bus) states(ctx context.Context, n node) states {
	return states(append(ask[[]uint32](ctx, b, n, accessible+".GetState")(), 0)[0])
}

func (b *Bus) children(ctx context.Context, n node) []node {
	if count := property[int32](ctx, b, n, "ChildCount")(); count <= 0 || count > maxChildren {
		return nil
	}
	return ask[[]node](ctx, b, n, accessible+".GetChildren")()
}

func (b *Bus) childAt(ctx context.Context, n node, at image.Point) node {
	return ask[node](ctx, b, n, component+".GetAccessibleAtPoint", int32(at.X), int32(at.Y), screenCoords)()
}

type extents struct{ X, Y, Width, Height int32 }

func (b *Bus) extents(ctx context.Context, n node) func() image.Rectangle {
	reply := ask[extents](ctx, b, n, component+".GetExtents", screenCoords)
	return func() image.Rectangle {
		e := reply()
		return bounds(model.Rect{X: int(e.X), Y: int(e.Y), Width: int(e.Width), Height: int(e.Height)})
	}
}

func (b *Bus) role(ctx context.Context, n node) func() uint32 {
	return ask[uint32](ctx, b, n, accessible+".GetRole")
}

func (b *Bus) describe(ctx context.Context, p placed) model.Control {
	role, roleName := b.role(ctx, p.node), ask[string](ctx, b, p.node, accessible+".GetRoleName")
	name := property[string](ctx, b, p.node, "Name")
	return model.Control{Role: roleName(), Name: name(), Rect: rectOf(p.area), Password: role() == rolePasswordText}
}
