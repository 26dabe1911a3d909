package toolagent

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strings"

	"deskstudio/runner/actions"
	"deskstudio/runner/chat"
)

const qwenTool = "computer_use"

// The tool is declared in the prompt, in the form of Qwen's chat template, so that the server needs no tool parser.
const qwenPrompt = role + `

# Tools

<tools>
{"type": "function", "function": {"name": "computer_use", "description": "Use the mouse and keyboard. The screen is a grid from 0, 0 at the top left to 999, 999 at the bottom right.", "parameters": {"type": "object", "required": ["action"], "properties": {
"action": {"type": "string", "enum": ["key", "type", "mouse_move", "left_click", "left_click_drag", "right_click", "middle_click", "double_click", "triple_click", "scroll", "hscroll", "wait", "call_user", "terminate"], "description": "left_click_drag drags from the pointer to the coordinate. call_user asks the user a question."},
"coordinate": {"type": "array", "description": "[x, y] on the grid."},
"keys": {"type": "array", "description": "For key: the keys to press together."},
"text": {"type": "string", "description": "For type and call_user. For a click or a scroll: keys to hold, such as ctrl."},
"pixels": {"type": "number", "description": "Notches of the wheel. Positive is up, or right for hscroll."},
"status": {"type": "string", "enum": ["success", "failure"], "description": "For terminate."}}}}}
</tools>

Each turn, say in one sentence what you will do, and then call the tool:
<tool_call>
{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [500, 500]}}
</tool_call>`

// Qwen is the computer_use tool on its grid of 0 to 999, for any server of chat completions.
func Qwen() Dialect {
	return Dialect{
		system: qwenPrompt, grid: image.Pt(999, 999), computer: (*actions.Hands).ComputerUse, fromText: qwenCalls,
		fit: func(screen image.Point) image.Point { return chat.Fit(screen, 2560*1600, 2560) },
	}
}

// qwenCalls finds the calls in a reply's text. Qwen3-VL writes them as JSON, and Qwen3.5 as tags.
func qwenCalls(answer string) (calls []chat.Call, err error) {
	for _, block := range strings.Split(answer, "<tool_call>")[1:] {
		block, _, closed := strings.Cut(block, "</tool_call>")
		if !closed {
			return nil, errors.New("a <tool_call> is not closed")
		}
		var call chat.Call
		if tagged, ok := strings.CutPrefix(strings.TrimSpace(block), "<function="); ok {
			call, err = taggedCall(tagged)
		} else {
			err = json.Unmarshal([]byte(block), &call)
		}
		if err != nil {
			return nil, fmt.Errorf("a <tool_call> cannot be read: %w", err)
		}
		calls = append(calls, call)
	}
	if len(calls) == 0 {
		return nil, errors.New("it has no <tool_call>")
	}
	return calls, nil
}

func taggedCall(tagged string) (call chat.Call, err error) {
	call.Name, tagged, _ = strings.Cut(tagged, ">")
	arguments := map[string]any{}
	// One newline at each end belongs to the tags. Any more is text to type.
	for _, found := range regexp.MustCompile(`(?s)<parameter=(\w+)>\n?(.*?)\n?</parameter>`).FindAllStringSubmatch(tagged, -1) {
		switch name, value := found[1], found[2]; {
		case name == "text":
			arguments[name] = value
		case json.Valid([]byte(value)):
			arguments[name] = json.RawMessage(value)
		default:
			arguments[name] = strings.TrimSpace(value)
		}
	}
	call.Arguments, err = json.Marshal(arguments)
	return call, err
}
