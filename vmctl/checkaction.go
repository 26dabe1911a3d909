package vmctl

import (
	"fmt"
	"image"
	"strings"

	"deskstudio/model"
)

// Limits on one action, far above what a person does.
const (
	maxRepeat   = 10_000 // key presses, or wheel notches
	maxDragPath = 10_000
	maxText     = 1 << 20 // bytes
)

// CheckAction says why an action cannot be performed on a screen of this size.
func CheckAction(a model.Action, screen image.Point) error {
	switch {
	case a.Points():
		return checkPointing(a, screen)
	case a.Type == model.Key:
		if a.Repeat < 0 || a.Repeat > maxRepeat {
			return fmt.Errorf("repeat is %d; it must be from 0 to %d", a.Repeat, maxRepeat)
		}
		_, err := ParseKeys(a.Keys)
		return err
	case a.Type == model.Type:
		if len(a.Text) > maxText {
			return fmt.Errorf("the text has %d bytes; at most %d are typed at once", len(a.Text), maxText)
		}
		return nil
	case a.Type == model.Wait || a.Speaks():
		return nil
	default:
		return fmt.Errorf("unknown action type %q; the types are click, double_click, triple_click, move, drag, "+
			"scroll, type, key, wait, ask, done and fail", a.Type)
	}
}

func checkPointing(a model.Action, screen image.Point) error {
	if len(a.Via) > maxDragPath {
		return fmt.Errorf("the drag has %d points; the limit is %d", len(a.Via), maxDragPath)
	}
	if max(a.DX, a.DY) > maxRepeat || min(a.DX, a.DY) < -maxRepeat {
		return fmt.Errorf("the scroll is %d, %d notches; the limit is %d", a.DX, a.DY, maxRepeat)
	}
	for _, at := range pointerPath(a) {
		if !at.In(image.Rectangle{Max: screen}) {
			return fmt.Errorf("%d, %d is off the %dx%d screen", at.X, at.Y, screen.X, screen.Y)
		}
	}
	if _, err := parseButton(a.Button); err != nil {
		return err
	}
	_, err := heldKeys(a)
	return err
}

// pointerPath lists the places that a pointing action names, in order.
func pointerPath(a model.Action) []image.Point {
	path := []image.Point{{a.X, a.Y}}
	if a.Type != model.Drag {
		return path
	}
	for _, via := range a.Via {
		path = append(path, image.Point(via))
	}
	return append(path, image.Pt(a.ToX, a.ToY))
}

func parseButton(name string) (Buttons, error) {
	switch strings.ToLower(name) {
	case "", "left":
		return ButtonLeft, nil
	case "middle":
		return ButtonMiddle, nil
	case "right":
		return ButtonRight, nil
	default:
		return 0, fmt.Errorf("unknown button %q; the buttons are left, middle and right", name)
	}
}

func heldKeys(a model.Action) ([]Keysym, error) {
	if a.Keys == "" {
		return nil, nil
	}
	return ParseKeys(a.Keys)
}
