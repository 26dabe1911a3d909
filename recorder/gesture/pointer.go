package gesture

import (
	"image"
	"slices"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// scrollSlop is how far the pointer may drift while the wheel turns within one step.
const scrollSlop = 16

var buttons = [...]struct {
	bit   vmctl.Buttons
	name  string
	notch image.Point
}{
	{bit: vmctl.ButtonLeft},
	{bit: vmctl.ButtonMiddle, name: "middle"},
	{bit: vmctl.ButtonRight, name: "right"},
	{bit: vmctl.WheelUp, notch: image.Point{Y: -1}},
	{bit: vmctl.WheelDown, notch: image.Point{Y: 1}},
	{bit: vmctl.WheelLeft, notch: image.Point{X: -1}},
	{bit: vmctl.WheelRight, notch: image.Point{X: 1}},
}

func (m *Machine) pointer(e vmctl.Event) {
	down := e.Buttons &^ m.buttons
	m.at, m.buttons = e.At, e.Buttons
	if m.pressed != 0 {
		m.path = append(m.path, e.At)
		if e.Buttons&m.pressed == 0 {
			m.release()
		}
	}
	for _, button := range buttons {
		if down&button.bit == 0 {
			continue
		}
		if button.notch == (image.Point{}) {
			m.press(button.bit, button.name)
		} else {
			m.scroll(button.notch)
		}
		m.last, m.lone = e.Time, 0
	}
}

func (m *Machine) press(bit vmctl.Buttons, name string) {
	a := model.Action{Type: model.Click, X: m.at.X, Y: m.at.Y, Button: name, Keys: m.held()}
	if m.pressed != 0 || !m.continues(a, Slop) {
		m.begin(a)
	}
	m.pressed, m.path = bit, []image.Point{m.at}
}

func (m *Machine) release() {
	if m.dragged() || m.clicks == 2 {
		m.end()
		return
	}
	m.pressed, m.path = 0, nil
	m.clicks++
}

// scroll merges notches that go the same way. A turn back is a new step, since a view stops at its edge.
func (m *Machine) scroll(notch image.Point) {
	a := model.Action{Type: model.Scroll, X: m.at.X, Y: m.at.Y, Keys: m.held()}
	if !m.continues(a, scrollSlop) || m.open.DX*notch.X+m.open.DY*notch.Y <= 0 {
		m.begin(a)
	}
	m.open.DX += notch.X
	m.open.DY += notch.Y
}

func (m *Machine) continues(a model.Action, slop int) bool {
	return m.open.Type == a.Type && m.open.Button == a.Button && m.open.Keys == a.Keys &&
		Near(image.Pt(m.open.X, m.open.Y), m.at, slop)
}

func (m *Machine) dragged() bool {
	return slices.ContainsFunc(m.path, func(p image.Point) bool { return !Near(p, m.path[0], Slop) })
}

// endPresses gives the clicks made so far, and the drag that the last press became.
func (m *Machine) endPresses() {
	clicks, dragged := m.clicks, m.dragged()
	if m.pressed != 0 && !dragged {
		clicks++
	}
	if clicks > 0 {
		click := m.open
		click.Type = [...]model.ActionType{model.Click, model.DoubleClick, model.TripleClick}[clicks-1]
		m.emit(click)
	}
	if !dragged {
		return
	}
	path := simplify(m.path)
	from, to := path[0], path[len(path)-1]
	drag := m.open
	drag.Type, drag.X, drag.Y, drag.ToX, drag.ToY = model.Drag, from.X, from.Y, to.X, to.Y
	if drag.Keys == "" {
		drag.Keys = m.held() // pressed on the way, to copy or to constrain
	}
	for _, p := range path[1 : len(path)-1] {
		drag.Via = append(drag.Via, model.Point{X: p.X, Y: p.Y})
	}
	m.emit(drag)
}
