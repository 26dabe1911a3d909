package actions

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"deskstudio/model"
)

// Vendors give a scroll in pixels, and a desktop takes notches.
const pixelsANotch = 100

// toolUse is the arguments of Qwen's computer_use and of Anthropic's computer tool, which share most of their names.
type toolUse struct {
	Action, Text, Status string
	Keys                 keyList
	Coordinate           []float64
	Start                []float64 `json:"start_coordinate"`
	Direction            string    `json:"scroll_direction"`
	Amount               float64   `json:"scroll_amount"`
	Pixels               float64
	Repeat               int
}

// keyList is a list of keys, or one key by itself.
type keyList []string

func (k *keyList) UnmarshalJSON(data []byte) error {
	if one := ""; json.Unmarshal(data, &one) == nil {
		*k = keyList{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(k))
}

// ComputerUse reads one call of Qwen's computer_use tool, or of Anthropic's computer tool.
// One that only asks to see the screen gives no action.
func (h *Hands) ComputerUse(arguments json.RawMessage) ([]model.Action, error) {
	var use toolUse
	if err := json.Unmarshal(arguments, &use); err != nil {
		return nil, fmt.Errorf("the tool's arguments cannot be read: %w", err)
	}
	return h.read(func(h *Hands) error { return h.use(use) })
}

func (h *Hands) use(u toolUse) error {
	switch u.Action {
	case "left_click", "right_click", "middle_click":
		return h.click(strings.TrimSuffix(u.Action, "_click"), 1, u.Text, u.Coordinate...)
	case "double_click":
		return h.click("", 2, u.Text, u.Coordinate...)
	case "triple_click":
		return h.click("", 3, u.Text, u.Coordinate...)
	case "mouse_move":
		return h.move(u.Coordinate...)
	case "left_click_drag":
		return errors.Join(h.aim(u.Start...), h.drag("", u.Text, u.Coordinate))
	case "left_mouse_down":
		defer h.down("")
		return h.aim(u.Coordinate...)
	case "left_mouse_up":
		defer h.up("")
		return h.aim(u.Coordinate...)
	case "scroll", "hscroll":
		return h.useWheel(u)
	case "type":
		h.write(u.Text)
	case "key", "hold_key":
		h.press(max(u.Repeat, 1), cmp.Or(strings.Join(u.Keys, "+"), u.Text))
	case "wait":
		h.add(model.Action{Type: model.Wait})
	case "call_user":
		h.add(model.Action{Type: model.Ask, Text: u.Text})
	case "terminate", "answer":
		kind := model.Done
		if strings.HasPrefix(strings.ToLower(u.Status), "fail") {
			kind = model.Fail
		}
		h.add(model.Action{Type: kind, Text: u.Text})
	case "screenshot", "cursor_position":
	default:
		return fmt.Errorf("the tool has no action %q", u.Action)
	}
	return nil
}

func (h *Hands) useWheel(u toolUse) error {
	if u.Direction != "" {
		way, known := map[string][2]float64{"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0}}[u.Direction]
		if !known {
			return fmt.Errorf("%q is not up, down, left or right", u.Direction)
		}
		return h.scroll(way[0]*u.Amount, way[1]*u.Amount, u.Text, u.Coordinate...)
	}
	// Whatever its name says, Qwen's pixels goes to pyautogui.scroll as notches in the harnesses that it is measured with.
	if u.Action == "hscroll" {
		return h.scroll(u.Pixels, 0, u.Text, u.Coordinate...)
	}
	return h.scroll(0, -u.Pixels, u.Text, u.Coordinate...)
}

type responsesAction struct {
	Type, Button, Text string
	X, Y               *float64
	Keys               []string
	Path               []struct{ X, Y float64 }
	ScrollX            float64 `json:"scroll_x"`
	ScrollY            float64 `json:"scroll_y"`
}

// ComputerCall reads a computer_call of OpenAI's Responses API, with one action or a batch.
func (h *Hands) ComputerCall(item json.RawMessage) ([]model.Action, error) {
	var call struct {
		Action  *responsesAction
		Actions []responsesAction
		Checks  []struct{ Code string } `json:"pending_safety_checks"`
	}
	if err := json.Unmarshal(item, &call); err != nil {
		return nil, fmt.Errorf("the computer call cannot be read: %w", err)
	}
	if len(call.Checks) > 0 {
		return nil, fmt.Errorf("the call waits for a person to accept the safety check %q, and nobody is here to", call.Checks[0].Code)
	}
	if len(call.Actions) == 0 && call.Action != nil {
		call.Actions = []responsesAction{*call.Action}
	}
	return h.read(func(h *Hands) (err error) {
		for _, action := range call.Actions {
			err = cmp.Or(err, h.respond(action))
		}
		return err
	})
}

func (h *Hands) respond(a responsesAction) error {
	keys, xy := strings.Join(a.Keys, "+"), given(a.X, a.Y)
	switch a.Type {
	case "click":
		if arrow, ok := map[string]string{"back": "left", "forward": "right"}[a.Button]; ok {
			h.press(1, "alt", arrow)
			return nil
		}
		return h.click(a.Button, 1, keys, xy...)
	case "double_click":
		return h.click("", 2, keys, xy...)
	case "move":
		return h.move(xy...)
	case "scroll":
		return h.scroll(a.ScrollX/pixelsANotch, a.ScrollY/pixelsANotch, keys, xy...)
	case "drag":
		if len(a.Path) < 2 {
			return errors.New("a drag needs two points")
		}
		var points [][]float64
		for _, point := range a.Path {
			points = append(points, []float64{point.X, point.Y})
		}
		return errors.Join(h.aim(points[0]...), h.drag("", keys, points[1:]...))
	case "keypress":
		h.press(1, strings.ToLower(keys)) // it writes keys in capitals, and means no Shift by that
	case "type":
		h.write(a.Text)
	case "wait":
		h.add(model.Action{Type: model.Wait})
	case "screenshot":
	default:
		return fmt.Errorf("the computer tool has no action %q", a.Type)
	}
	return nil
}
