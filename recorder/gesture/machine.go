// Package gesture turns raw input events into actions. It does no I/O and reads no clock.
// It may import model and vmctl.
package gesture

import (
	"image"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	// MultiClick is the longest time between the presses of a double click, as GTK and Qt have it.
	MultiClick = 400 * time.Millisecond
	// Slop is how far the pointer may stray, in pixels, within a click.
	Slop = 4

	scrollPause = 600 * time.Millisecond
	keyPause    = 1200 * time.Millisecond
)

// Outcome is what one event did. What it ended comes before what it began.
type Outcome struct {
	Ended []model.Action
	// Began is the action that the event starts, as far as it is known; its Type is empty when none starts.
	// One beginning leads to one action, except that a click which runs on into a drag gives both.
	Began model.Action
}

// Machine holds the gesture in progress. Its zero value is ready for use.
type Machine struct {
	at        image.Point
	buttons   vmctl.Buttons
	modifiers []vmctl.Keysym // down now
	lone      vmctl.Keysym   // a modifier that has been down with nothing else happening

	open    model.Action // the gesture in progress, if it has a Type
	last    time.Time    // of its latest press
	text    []rune
	key     vmctl.Keysym
	clicks  int           // completed so far
	pressed vmctl.Buttons // its button, while that is down
	path    []image.Point // since the press

	out Outcome
}

// Feed takes the next event.
func (m *Machine) Feed(e vmctl.Event) Outcome {
	m.out = Outcome{}
	m.expire(e.Time)
	switch e.Kind {
	case vmctl.PointerEvent:
		m.pointer(e)
	case vmctl.KeyEvent:
		m.keyboard(e)
	case vmctl.TextEvent:
		m.write(e.Text, e.Time)
	}
	return m.out
}

// Expire ends the gesture in progress if, by now, no event could continue it.
func (m *Machine) Expire(now time.Time) []model.Action {
	m.out = Outcome{}
	m.expire(now)
	return m.out.Ended
}

// Flush ends the gesture in progress.
func (m *Machine) Flush() []model.Action {
	m.out = Outcome{}
	m.end()
	return m.out.Ended
}

// Postpone says that the latest event reached the desktop this much later than its Time.
func (m *Machine) Postpone(by time.Duration) { m.last = m.last.Add(by) }

// Pointer is where the pointer is, and whether a button is down.
func (m *Machine) Pointer() (at image.Point, pressed bool) { return m.at, m.buttons != 0 }

func (m *Machine) expire(now time.Time) {
	pause := keyPause
	switch {
	case m.pressed != 0:
		return
	case m.open.Type == model.Click:
		pause = MultiClick
	case m.open.Type == model.Scroll:
		pause = scrollPause
	}
	if now.Sub(m.last) > pause {
		m.end()
	}
}

func (m *Machine) begin(a model.Action) {
	m.end()
	m.open, m.out.Began = a, a
}

func (m *Machine) end() {
	switch m.open.Type {
	case "":
	case model.Click:
		m.endPresses()
	case model.Type:
		m.emit(model.Action{Type: model.Type, Text: string(m.text)})
	default:
		m.emit(m.open)
	}
	m.open, m.text, m.key, m.clicks, m.pressed, m.path = model.Action{}, nil, 0, 0, 0, nil
}

func (m *Machine) emit(a model.Action) { m.out.Ended = append(m.out.Ended, a) }

// Near reports whether two points are within a distance of each other along both axes.
func Near(a, b image.Point, distance int) bool {
	d := a.Sub(b)
	return max(d.X, -d.X, d.Y, -d.Y) <= distance
}
