// Package x11 lists, arranges and types into the windows of an X display that has an EWMH window manager.
// It may import model and vmctl.
package x11

import (
	"fmt"
	"io"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"deskstudio/vmctl"
)

// Display is a connection to an X server. It is safe for concurrent use.
type Display struct {
	conn     *xgb.Conn
	root     xproto.Window
	atoms    sync.Map // of xproto.Atom, by name
	closed   chan struct{}
	pings    pings
	keyboard keyboard
}

// Open connects to the display that $DISPLAY names.
func Open() (*Display, error) {
	xgb.Logger.SetOutput(io.Discard) // it complains of a server that needs no authority file
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, err
	}
	d := &Display{conn: conn, root: xproto.Setup(conn).DefaultScreen(conn).Root, closed: make(chan struct{})}
	if err = xtest.Init(conn); err == nil {
		// Answers to pings go to whoever watches the root: its children for GTK, the root itself for Qt.
		err = xproto.ChangeWindowAttributesChecked(conn, d.root, xproto.CwEventMask,
			[]uint32{xproto.EventMaskSubstructureNotify | xproto.EventMaskStructureNotify}).Check()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	go d.listen()
	return d, nil
}

func (d *Display) listen() {
	defer close(d.closed)
	for {
		event, err := d.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if message, ok := event.(xproto.ClientMessageEvent); ok && message.Format == 32 {
			d.pings.answered(message.Data.Data32[tokenField])
		}
	}
}

// Explain marks an error as the loss of the desktop if the X server has gone.
func (d *Display) Explain(err error) error {
	if err != nil && d.sync() != nil {
		return fmt.Errorf("%w: its X server has ended", vmctl.ErrLost)
	}
	return err
}

// sync returns when the server has carried out every request so far.
func (d *Display) sync() error {
	_, err := d.focus()
	return err
}

func (d *Display) focus() (xproto.Window, error) {
	reply, err := xproto.GetInputFocus(d.conn).Reply()
	if reply == nil {
		return 0, orClosed(err)
	}
	return reply.Focus, nil
}

// orClosed explains a missing reply: xgb gives neither a reply nor an error on a closed connection.
func orClosed(err error) error {
	if err == nil {
		return io.ErrClosedPipe
	}
	return err
}

func (d *Display) atom(name string) xproto.Atom {
	if atom, ok := d.atoms.Load(name); ok {
		return atom.(xproto.Atom)
	}
	reply, _ := xproto.InternAtom(d.conn, false, uint16(len(name)), name).Reply()
	if reply == nil {
		return xproto.AtomNone
	}
	d.atoms.Store(name, reply.Atom)
	return reply.Atom
}

// property is a request that is under way, so that many can share one round trip.
type property struct{ cookie xproto.GetPropertyCookie }

const maxPropertyWords = 4096

func (d *Display) property(window xproto.Window, name string) property {
	return property{xproto.GetProperty(d.conn, false, window, d.atom(name), xproto.GetPropertyTypeAny, 0, maxPropertyWords)}
}

// bytes is empty where the property, or its window, is not there.
func (p property) bytes() []byte {
	reply, _ := p.cookie.Reply()
	if reply == nil {
		return nil
	}
	return reply.Value[:min(len(reply.Value), int(reply.ValueLen)*int(reply.Format)/8)]
}

func (p property) words() []uint32 {
	var words []uint32
	for data := p.bytes(); len(data) >= 4; data = data[4:] {
		words = append(words, xgb.Get32(data))
	}
	return words
}

func (p property) word() uint32 { return append(p.words(), 0)[0] }

func (d *Display) send(to, about xproto.Window, mask uint32, kind string, data [5]uint32) error {
	event := xproto.ClientMessageEvent{Format: 32, Window: about, Type: d.atom(kind),
		Data: xproto.ClientMessageDataUnionData32New(data[:])}
	return xproto.SendEventChecked(d.conn, false, to, mask, string(event.Bytes())).Check()
}

func (d *Display) askManager(about xproto.Window, kind string, data [5]uint32) error {
	return d.send(d.root, about, xproto.EventMaskSubstructureNotify|xproto.EventMaskSubstructureRedirect, kind, data)
}
