package actions

import (
	"errors"
	"fmt"
	"strings"

	"deskstudio/model"
)

func (h *Hands) python(code string) error {
	code = strings.TrimSpace(code)
	if fenced, ok := strings.CutPrefix(code, "```"); ok {
		code = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(fenced, "python"), "```"))
	}
	if h.word(code, "") {
		return nil
	}
	calls, err := parsePython(code)
	if err != nil {
		return err
	}
	for _, c := range calls {
		args := &arguments{call: c}
		if err := errors.Join(h.pyautogui(args), args.err); err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return nil
}

// arguments gives a call's values by place or by name, and remembers one of the wrong type.
type arguments struct {
	call
	err error
}

func (a *arguments) get(place int, name string) any {
	if place < len(a.args) {
		return a.args[place]
	}
	return a.keywords[name]
}

func typed[T any](a *arguments, value any, otherwise T) T {
	if own, ok := value.(T); ok {
		return own
	} else if value != nil {
		a.err = fmt.Errorf("the argument %.40v is of the wrong type", value)
	}
	return otherwise
}

// point reads x and y from a place on, or a pair in the place of x. One that is left out stays as it is.
func (a *arguments) point(place int, from [2]float64) []float64 {
	x, y := a.get(place, "x"), a.get(place+1, "y")
	if pair, ok := x.([]any); ok && len(pair) == 2 {
		x, y = pair[0], pair[1]
	}
	return []float64{typed(a, x, from[0]), typed(a, y, from[1])}
}

// keys reads a key, or a list of them.
func (a *arguments) keys(value any) (keys []string) {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	for _, key := range list {
		keys = append(keys, typed(a, key, ""))
	}
	return keys
}

func (h *Hands) pyautogui(a *arguments) error {
	here := [2]float64{float64(h.Pointer().X), float64(h.Pointer().Y)}
	button := func(place int) string { return typed(a, a.get(place, "button"), "") }
	offset := func() []float64 {
		by := a.point(0, [2]float64{typed(a, a.keywords["xOffset"], 0.0), typed(a, a.keywords["yOffset"], 0.0)})
		return []float64{here[0] + by[0], here[1] + by[1]}
	}
	switch name := strings.TrimPrefix(a.name, "pyautogui."); name {
	case "click":
		return h.click(button(4), whole(typed(a, a.get(2, "clicks"), 1.0)), "", a.point(0, here)...)
	case "leftClick", "rightClick", "middleClick":
		return h.click(strings.TrimSuffix(name, "Click"), 1, "", a.point(0, here)...)
	case "doubleClick":
		return h.click(button(3), 2, "", a.point(0, here)...)
	case "tripleClick":
		return h.click(button(3), 3, "", a.point(0, here)...)
	case "moveTo":
		return h.move(a.point(0, here)...)
	case "move", "moveRel":
		return h.move(offset()...)
	case "dragTo":
		return h.drag(button(4), "", a.point(0, here))
	case "drag", "dragRel":
		return h.drag(button(4), "", offset())
	case "mouseDown":
		defer h.down(button(2))
		return h.aim(a.point(0, here)...)
	case "mouseUp":
		defer h.up("")
		return h.aim(a.point(0, here)...)
	case "scroll", "vscroll":
		return h.scroll(0, -typed(a, a.get(0, "clicks"), 0.0), "", a.point(1, here)...)
	case "hscroll":
		return h.scroll(typed(a, a.get(0, "clicks"), 0.0), 0, "", a.point(1, here)...)
	case "keyDown":
		return h.keyDown(typed(a, a.get(0, "key"), ""))
	case "keyUp":
		return h.keyUp(typed(a, a.get(0, "key"), ""))
	default:
		return h.keyboard(name, a)
	}
}

const mostListRepeats = 100

func (h *Hands) keyboard(name string, a *arguments) error {
	switch name {
	case "write", "typewrite":
		if text, ok := a.get(0, "message").(string); ok {
			h.write(text)
			return nil
		}
		for _, key := range a.keys(a.get(0, "message")) {
			h.press(1, key)
		}
	case "press":
		keys, times := a.keys(a.get(0, "keys")), whole(typed(a, a.get(1, "presses"), 1.0))
		if len(keys) == 1 {
			h.press(times, keys[0])
			return nil
		} else if times > mostListRepeats {
			return fmt.Errorf("a list of keys can be pressed %d times at most", mostListRepeats)
		}
		for i := range max(times, 0) * len(keys) {
			h.press(1, keys[i%len(keys)])
		}
	case "hotkey":
		var keys []string
		for _, value := range a.args {
			keys = append(keys, a.keys(value)...)
		}
		h.press(1, keys...)
	case "sleep", "time.sleep":
		h.add(model.Action{Type: model.Wait})
	default:
		return errors.New("it is not one of pyautogui's mouse and keyboard functions, and no code is run")
	}
	return nil
}
