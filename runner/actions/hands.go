// Package actions reads what agents write, in each of their dialects, as model.Action. Code is parsed and never run.
// It may import model and vmctl.
package actions

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Hands turns one episode's actions into whole gestures. Dialects rely on where the pointer is and on what is held
// down, so it remembers both: a press, a move and a release become one drag, even over several turns.
// A copy is independent of its original.
type Hands struct {
	Screen image.Point // the desktop's size
	Space  image.Point // the size of the space that the agent points in, if that is not the screen

	at     model.Point
	held   string // keys that are down, a line each
	unused bool   // the last of them has not yet been part of an action
	button string // that is down
	path   []model.Point
	out    []model.Action
}

// read gives the actions of work, or changes nothing.
func (h *Hands) read(work func(*Hands) error) ([]model.Action, error) {
	try := *h
	if err := work(&try); err != nil {
		return nil, err
	}
	out := try.out
	for _, action := range out {
		if err := vmctl.CheckAction(action, h.Screen); err != nil {
			return nil, err
		}
	}
	try.out = nil
	*h = try
	return out, nil
}

func (h *Hands) add(action model.Action) { h.out = append(h.out, action) }

// aim puts the pointer at x, y of the agent's space. No numbers leave it where it is.
func (h *Hands) aim(xy ...float64) error {
	if len(xy) == 0 {
		return nil
	}
	space := cmp.Or(h.Space, h.Screen)
	if len(xy) != 2 || !(xy[0] >= 0 && xy[1] >= 0 && xy[0] <= float64(space.X) && xy[1] <= float64(space.Y)) {
		return fmt.Errorf("%v is not a point from 0, 0 to %d, %d", xy, space.X, space.Y)
	}
	scale := func(v float64, from, to int) int { return min(int(math.Round(v*float64(to)/float64(from))), to-1) }
	h.at = model.Point{X: scale(xy[0], space.X, h.Screen.X), Y: scale(xy[1], space.Y, h.Screen.Y)}
	if h.button != "" {
		h.path = append(slices.Clip(h.path), h.at)
	}
	return nil
}

// Pointer is where the pointer is, in the agent's space.
func (h *Hands) Pointer() image.Point {
	space := cmp.Or(h.Space, h.Screen)
	return image.Pt(h.at.X*space.X/h.Screen.X, h.at.Y*space.Y/h.Screen.Y)
}

// chord joins the keys that are down with more.
func (h *Hands) chord(more ...string) string {
	h.unused = false
	keys := slices.Concat(strings.Split(h.held, "\n"), more)
	return strings.Join(slices.DeleteFunc(keys, func(key string) bool { return key == "" }), "+")
}

func (h *Hands) move(xy ...float64) error {
	err := h.aim(xy...)
	if h.button == "" {
		h.add(model.Action{Type: model.Move, X: h.at.X, Y: h.at.Y})
	}
	return err
}

func (h *Hands) click(button string, times int, keys string, xy ...float64) error {
	if times < 1 || times > 3 {
		return fmt.Errorf("%d clicks at once are not possible; 1 to 3 are", times)
	}
	err := h.aim(xy...)
	kind := []model.ActionType{model.Click, model.DoubleClick, model.TripleClick}[times-1]
	h.add(model.Action{Type: kind, X: h.at.X, Y: h.at.Y, Button: buttonName(button), Keys: h.chord(keys)})
	return err
}

func buttonName(name string) string {
	switch name = strings.ToLower(name); name {
	case "left", "primary":
		return ""
	case "secondary":
		return "right"
	case "wheel":
		return "middle"
	default:
		return name
	}
}

func (h *Hands) down(button string) { h.button, h.path = cmp.Or(button, "left"), []model.Point{h.at} }

func (h *Hands) up(keys string) {
	if h.button == "" {
		return
	}
	path := slices.Compact(slices.Clone(h.path))
	action := model.Action{Type: model.Click, X: path[0].X, Y: path[0].Y, Button: buttonName(h.button), Keys: h.chord(keys)}
	if last := len(path) - 1; last > 0 {
		action.Type, action.ToX, action.ToY, action.Via = model.Drag, h.at.X, h.at.Y, append([]model.Point(nil), path[1:last]...)
	}
	h.add(action)
	h.button, h.path = "", nil
}

// drag goes from where the pointer is through each of the points.
func (h *Hands) drag(button, keys string, points ...[]float64) error {
	h.down(button)
	for _, xy := range points {
		if len(xy) == 0 {
			return errors.New("the drag has nowhere to go")
		}
		if err := h.aim(xy...); err != nil {
			return err
		}
	}
	h.up(keys)
	return nil
}

// scroll turns the wheel by notches; positive is right and down.
func (h *Hands) scroll(dx, dy float64, keys string, xy ...float64) error {
	err := h.aim(xy...)
	h.add(model.Action{Type: model.Scroll, X: h.at.X, Y: h.at.Y, DX: whole(dx), DY: whole(dy), Keys: h.chord(keys)})
	return err
}

// whole rounds away from zero, and stays far inside what an int holds.
func whole(n float64) int { return int(math.Copysign(math.Ceil(min(math.Abs(n), 1e9)), n)) }

func (h *Hands) press(times int, keys ...string) {
	action := model.Action{Type: model.Key, Keys: h.chord(keys...)}
	if times != 1 {
		action.Repeat = times
	}
	if times != 0 {
		h.add(action)
	}
}

func (h *Hands) write(text string) {
	if h.held == "" {
		h.add(model.Action{Type: model.Type, Text: text})
		return
	}
	for _, r := range text {
		h.press(1, string(r))
	}
}

const mostHeld = 8

func (h *Hands) keyDown(key string) error {
	name, err := keyName(key)
	if held := strings.Split(h.held, "\n"); len(held) > mostHeld {
		return fmt.Errorf("at most %d keys can be held down", mostHeld)
	} else if err == nil && !slices.Contains(held, name) {
		h.held, h.unused = h.held+"\n"+name, true
	}
	return err
}

func (h *Hands) keyUp(key string) error {
	name, err := keyName(key)
	if h.unused {
		h.press(1)
	}
	h.held = strings.Join(slices.DeleteFunc(strings.Split(h.held, "\n"), func(held string) bool { return held == name }), "\n")
	return err
}

func keyName(key string) (string, error) {
	keys, err := vmctl.ParseKeys(key)
	if err != nil {
		return "", err
	}
	return vmctl.KeyName(keys[0]), nil
}
