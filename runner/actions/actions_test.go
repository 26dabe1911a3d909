package actions

import (
	"encoding/json"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

var screen = image.Pt(1920, 1080)

func words(list []model.Action) string {
	var all []string
	for _, action := range list {
		all = append(all, action.String())
	}
	return strings.Join(all, "; ")
}

func python(code string) []json.RawMessage {
	raw, _ := json.Marshal(code)
	return []json.RawMessage{raw}
}

var programs = map[string]string{
	"import pyautogui, time\npyautogui.click(10, y=20.4)  # not DONE\ntime.sleep(.5)": "click 10, 20; wait",
	"```python\npyautogui.click((1, 2), clicks=2, button='right')\n```":               "right double click 1, 2",
	"pyautogui.moveTo(5, 5, 0.5, pyautogui.easeInQuad); pyautogui.dragRel(10, 0)":     "move 5, 5; drag 5, 5 to 15, 5",
	"pyautogui.mouseDown(1, 1); pyautogui.moveTo(9, 9); pyautogui.mouseUp()":          "drag 1, 1 to 9, 9",
	"keyDown('ctrl'); click(3, 4); press('c'); keyUp('ctrl'); press('tab', 3)":        "ctrl+click 3, 4; key ctrl+c; key tab ×3",
	"keyDown('alt'); keyDown('f4'); keyUp('f4'); keyUp('alt')":                        "key alt+f4",
	`pyautogui.write('a;b) #\'\u4f60\d\n', interval=0.1); hotkey(*['ctrl', 's'])`:     `type "a;b) #'你\\d\n"; key ctrl+s`,
	`typewrite(r"""a\n"b" """); scroll(-3, 7, 8)`:                                     `type "a\\n\"b\" "; scroll down 3 at 7, 8`,
	"pyautogui.write('DONE')": `type "DONE"`,
	" FAIL ":                  "fail",
}

func TestPyautoguiIsRead(t *testing.T) {
	for code, want := range programs {
		list, err := (&Hands{Screen: screen}).List(python(code))
		require.NoError(t, err, code)
		assert.Equal(t, want, words(list))
	}
}

func TestWhatIsNotAPlainCallIsRefusedWhole(t *testing.T) {
	for _, code := range []string{
		"click(1, 2); os.remove('a')", "for i in range(3): click()", "write(open('a').read())", "click(1 + 1, 2)", "write('open",
		"click('a.png')", "click(5000, 1)", "press('hyperspace')", "I am DONE",
	} {
		hands := &Hands{Screen: screen}
		list, err := hands.List(python(code))
		assert.Error(t, err, code)
		assert.Empty(t, list)
		assert.Equal(t, &Hands{Screen: screen}, hands)
	}
}

func TestComputer13AndOurOwnShareThePointer(t *testing.T) {
	var raw []json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(`[{"type": "click", "x": 1.6, "y": 2}, {"action_type": "DRAG_TO", "x": 1920, "y": 1080},
		{"action_type": "CLICK", "parameters": {"num_clicks": 3}}, {"action_type": "SCROLL", "dx": 0, "dy": 2},
		{"action_type": "HOTKEY", "keys": ["ctrl", "s"]}, {"action_type": "TYPING", "text": "a"}, {"action_type": "DONE"}]`), &raw))
	hands := &Hands{Screen: screen}
	list, err := hands.List(raw)
	require.NoError(t, err)
	assert.Equal(t, `click 2, 2; drag 2, 2 to 1919, 1079; triple click 1919, 1079; scroll up 2 at 1919, 1079; key ctrl+s; type "a"; done`, words(list))
	_, err = hands.List([]json.RawMessage{[]byte(`{"type": "click"}`)})
	assert.ErrorContains(t, err, "needs x and y")
}

func TestAPointOnASmallerPictureLandsOnTheScreen(t *testing.T) {
	hands := &Hands{Screen: screen, Space: image.Pt(1280, 720)}
	list, err := hands.ComputerUse([]byte(`{"action": "left_click", "coordinate": [640, 360], "text": "shift"}`))
	require.NoError(t, err)
	assert.Equal(t, "shift+click 960, 540", words(list))
	list, err = hands.ComputerCall([]byte(`{"actions": [{"type": "scroll", "x": 2, "y": 2, "scroll_y": 250}, {"type": "keypress", "keys": ["A"]}]}`))
	require.NoError(t, err)
	assert.Equal(t, "scroll down 3 at 3, 3; key a", words(list))
}

func FuzzPyautogui(f *testing.F) {
	for code := range programs {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		list, _ := (&Hands{Screen: screen}).List(python(code))
		for _, action := range list {
			require.NoError(t, vmctl.CheckAction(action, screen))
		}
	})
}
