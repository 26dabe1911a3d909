package x11

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"deskstudio/vmctl"
)

// keyboard types characters that no key has by lending them spare keys. A program looks a key up when it
// reads the event, not when the key was pressed, so a key is lent anew only once the program has caught up.
type keyboard struct {
	mu     sync.Mutex
	lent   map[xproto.Keycode]bool
	unread bool // lent keys were pressed that the program may not have read yet
}

// batchSize keeps a long text from piling up in front of a slow program, and lets it be cancelled.
const batchSize = 256

// Type enters exactly this text into the focused window, and returns when its program has read it.
func (d *Display) Type(ctx context.Context, text string) error {
	keysyms, err := keysymsOf(text)
	if err != nil {
		return err
	}
	d.keyboard.mu.Lock()
	defer d.keyboard.mu.Unlock()
	m, err := d.readKeymap()
	if err != nil {
		return err
	}
	pointer, err := xproto.QueryPointer(d.conn, d.root).Reply()
	if pointer == nil {
		return orClosed(err)
	}
	if pointer.Mask&xproto.ModMaskLock != 0 {
		d.tap(m, m.strokes[keyCapsLock])
		defer func() { d.tap(m, m.strokes[keyCapsLock]); _ = d.sync() }()
	}
	for afterCommand := true; len(keysyms) > 0 && ctx.Err() == nil; {
		if afterCommand {
			d.awaitCommand(ctx)
		}
		strokes, loans := m.plan(keysyms, pointer.Mask&xproto.ModMaskShift != 0)
		if len(strokes) == 0 {
			return errors.New("the keyboard has no spare key for a character that it lacks")
		}
		if err := d.lend(ctx, m, loans); err != nil {
			return err
		}
		for _, s := range strokes {
			d.tap(m, s)
		}
		afterCommand, keysyms = isCommand(keysyms[len(strokes)-1]), keysyms[len(strokes):]
		err := d.catchUp(ctx)
		if _, busy := errors.AsType[*vmctl.TimeoutError](err); err != nil && (!busy || len(keysyms) > 0) {
			return err // a program that is busy after the last key has still been given them all
		}
	}
	return ctx.Err()
}

func isCommand(keysym xproto.Keysym) bool { return keysym == keyTab || keysym == keyReturn }

// awaitCommand lets the program act on a Tab, a Return or an earlier shortcut. Calc puts these off until it has
// no input left, so text that followed at once would land in the cell that they were to leave.
func (d *Display) awaitCommand(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, vmctl.Stretch(ctx, 3*time.Second))
	defer cancel()
	_ = d.awaitAsleep(ctx, d.focusedWindow()) // a program that never rests is typed into as it is
}

// plan gives the strokes for as many keysyms as fit in one batch, and the keysyms to put on the spare keys first.
// While somebody holds Shift down, a lent key is the only way to an unshifted character.
func (m keymap) plan(keysyms []xproto.Keysym, shiftHeld bool) (strokes []stroke, loans []xproto.Keysym) {
	for _, keysym := range keysyms[:min(len(keysyms), batchSize)] {
		s, ok := m.strokes[keysym]
		if !ok || shiftHeld {
			at := slices.Index(loans, keysym)
			if at < 0 {
				if at = len(loans); at == len(m.spare) {
					break
				}
				loans = append(loans, keysym)
			}
			s = stroke{code: m.spare[at]}
		}
		if strokes = append(strokes, s); isCommand(keysym) {
			break
		}
	}
	return strokes, loans
}

func (d *Display) lend(ctx context.Context, m keymap, loans []xproto.Keysym) error {
	if len(loans) == 0 {
		return nil
	}
	if d.keyboard.unread {
		if err := d.catchUp(ctx); err != nil {
			return err
		}
	}
	if d.keyboard.lent == nil {
		d.keyboard.lent = map[xproto.Keycode]bool{}
	}
	for i, keysym := range loans {
		row := m.rows[m.spare[i]]
		row[0], row[1] = keysym, keysym // a letter that stands alone is taken for its lower case
		d.keyboard.lent[m.spare[i]] = true
	}
	// Every program reloads the keymap at each request, so there is one, which repeats the keys in between.
	first, count := m.spare[0], byte(m.spare[len(loans)-1]-m.spare[0])+1
	var rows []xproto.Keysym
	for i := range count {
		rows = append(rows, m.rows[first+xproto.Keycode(i)]...)
	}
	xproto.ChangeKeyboardMapping(d.conn, count, first, 2, rows)
	d.keyboard.unread = true
	return nil
}

func (d *Display) catchUp(ctx context.Context) error {
	err := d.Ping(ctx, uint64(d.focusedWindow()))
	d.keyboard.unread = d.keyboard.unread && err != nil
	return err
}

func (d *Display) tap(m keymap, s stroke) {
	key := func(kind byte, code xproto.Keycode) { xtest.FakeInput(d.conn, kind, byte(code), 0, d.root, 0, 0, 0) }
	if s.shifted {
		key(xproto.KeyPress, m.strokes[keyShift].code)
		defer key(xproto.KeyRelease, m.strokes[keyShift].code)
	}
	key(xproto.KeyPress, s.code)
	key(xproto.KeyRelease, s.code)
}
