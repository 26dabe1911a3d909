package actions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"deskstudio/model"
)

// List reads a reply's actions. Each is one of the studio's, one of OSWorld's computer_13, or a string of pyautogui.
// If any cannot be done, none is given.
func (h *Hands) List(list []json.RawMessage) ([]model.Action, error) {
	return h.read(func(h *Hands) error {
		for i, raw := range list {
			if err := h.item(raw); err != nil {
				return fmt.Errorf("action %d: %w", i+1, err)
			}
		}
		return nil
	})
}

func (h *Hands) item(raw json.RawMessage) error {
	if code := ""; bytes.HasPrefix(raw, []byte(`"`)) && json.Unmarshal(raw, &code) == nil {
		return h.python(code)
	}
	var head struct {
		Type       model.ActionType
		ActionType string `json:"action_type"`
		Parameters json.RawMessage
		X, Y       *float64
		ToX        *float64 `json:"to_x"`
		ToY        *float64 `json:"to_y"`
	}
	switch err := json.Unmarshal(raw, &head); {
	case err != nil:
		return err
	case head.ActionType != "" && head.Parameters != nil:
		return h.computer13(head.ActionType, head.Parameters)
	case head.ActionType != "":
		return h.computer13(head.ActionType, raw)
	}
	// The numbers are read apart, since a missing one is not zero and a scaled one is seldom whole.
	var own struct {
		model.Action
		X   float64 `json:"x"`
		Y   float64 `json:"y"`
		ToX float64 `json:"to_x"`
		ToY float64 `json:"to_y"`
	}
	if err := json.Unmarshal(raw, &own); err != nil {
		return err
	}
	action := own.Action
	if action.Points() {
		if (head.X == nil || head.Y == nil) && action.Type != model.Scroll {
			return fmt.Errorf("a %s needs x and y", action.Type)
		}
		if err := h.aim(given(head.X, head.Y)...); err != nil {
			return err
		}
		action.X, action.Y = h.at.X, h.at.Y
	}
	if action.Type == model.Drag {
		if head.ToX == nil || head.ToY == nil {
			return errors.New("a drag needs to_x and to_y")
		}
		if err := h.aim(own.ToX, own.ToY); err != nil {
			return err
		}
		action.ToX, action.ToY = h.at.X, h.at.Y
	}
	h.add(action)
	return nil
}

func given(numbers ...*float64) (there []float64) {
	for _, n := range numbers {
		if n != nil {
			there = append(there, *n)
		}
	}
	return there
}

func (h *Hands) computer13(kind string, parameters json.RawMessage) error {
	p := struct {
		X, Y              *float64
		DX, DY            float64
		Button, Text, Key string
		Keys              []string
		Clicks            int `json:"num_clicks"`
	}{Clicks: 1}
	if err := json.Unmarshal(parameters, &p); err != nil {
		return err
	}
	xy := given(p.X, p.Y)
	switch kind {
	case "MOVE_TO":
		return h.move(xy...)
	case "CLICK":
		return h.click(p.Button, p.Clicks, "", xy...)
	case "RIGHT_CLICK":
		return h.click("right", 1, "", xy...)
	case "DOUBLE_CLICK":
		return h.click("", 2, "", xy...)
	case "MOUSE_DOWN":
		h.down(p.Button)
	case "MOUSE_UP":
		h.up("")
	case "DRAG_TO":
		return h.drag("", "", xy)
	case "SCROLL":
		return h.scroll(p.DX, -p.DY, "", xy...) // as in pyautogui, up is positive
	case "TYPING":
		h.write(p.Text)
	case "PRESS":
		h.press(1, p.Key)
	case "HOTKEY":
		h.press(1, p.Keys...)
	case "KEY_DOWN":
		return h.keyDown(p.Key)
	case "KEY_UP":
		return h.keyUp(p.Key)
	default:
		if !h.word(kind, p.Text) {
			return fmt.Errorf("computer_13 has no action %q", kind)
		}
	}
	return nil
}

// word takes one of the words that OSWorld's agents give in place of an action. It must be the whole of it.
func (h *Hands) word(word, text string) bool {
	kind, known := map[string]model.ActionType{"WAIT": model.Wait, "DONE": model.Done, "FAIL": model.Fail, "CALL_USER": model.Ask}[word]
	if known {
		h.add(model.Action{Type: kind, Text: text})
	}
	return known
}
