package toolagent

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"

	"deskstudio/model"
	"deskstudio/runner/actions"
	"deskstudio/runner/chat"
)

// Dialect is how one family of models sees a screen and acts on it.
type Dialect struct {
	system   string
	tools    []chat.Tool
	fit      func(screen image.Point) image.Point // the size at which screenshots are sent
	grid     image.Point                          // the model's space; zero for the pixels sent, with the vendor's own tool
	computer func(*actions.Hands, json.RawMessage) ([]model.Action, error)
	fromText func(answer string) ([]chat.Call, error) // for a reply without calls
}

const role = "You operate a Linux desktop for a user, with its mouse and keyboard. The user may add to the request or " +
	"change it while you work; their latest words count. Ask only if the request is too unclear to act on. " +
	"If it cannot be done, say so by finishing with the status failure."

// Responses is the computer tool of OpenAI's Responses API. Screenshots are kept within 1600x900, so that the
// server has no reason to scale them.
func Responses() Dialect { return vendorDialect(1600*900, 1600, (*actions.Hands).ComputerCall) }

// Anthropic is Anthropic's computer tool. Screenshots are kept within 1280x800: the server scales down those over
// about 1.15 megapixels without saying, which would throw every click off.
func Anthropic() Dialect { return vendorDialect(1280*800, 1280, (*actions.Hands).ComputerUse) }

func vendorDialect(pixels, edge int, computer func(*actions.Hands, json.RawMessage) ([]model.Action, error)) Dialect {
	schema := func(name string, property map[string]any) map[string]any {
		return map[string]any{"type": "object", "properties": map[string]any{name: property}, "required": []string{name}}
	}
	return Dialect{
		system: role, computer: computer,
		fit: func(screen image.Point) image.Point { return chat.Fit(screen, pixels, edge) },
		tools: []chat.Tool{
			{Name: "call_user", Description: "Ask the user a question, and wait for the answer.",
				Parameters: schema("text", map[string]any{"type": "string"})},
			{Name: "terminate", Description: "Finish: with success when the request is done, with failure when it cannot be.",
				Parameters: schema("status", map[string]any{"type": "string", "enum": []string{"success", "failure"}})},
		},
		// In both vendors' loops, words without a call are the model's last.
		fromText: func(answer string) ([]chat.Call, error) {
			if answer == "" {
				return nil, errors.New("it was empty")
			}
			arguments, err := json.Marshal(map[string]string{"text": answer})
			return []chat.Call{{Name: "terminate", Arguments: arguments}}, err
		},
	}
}

func (d Dialect) read(hands *actions.Hands, call chat.Call) ([]model.Action, error) {
	switch call.Name {
	case chat.ComputerTool, qwenTool:
		return d.computer(hands, call.Arguments)
	case "call_user", "terminate":
		var use struct{ Action, Text, Status string }
		if err := json.Unmarshal(call.Arguments, &use); err != nil {
			return nil, fmt.Errorf("the arguments of %s cannot be read: %w", call.Name, err)
		}
		use.Action = call.Name
		arguments, _ := json.Marshal(use) // strings always encode
		return hands.ComputerUse(arguments)
	default:
		return nil, fmt.Errorf("there is no tool called %.80q", call.Name)
	}
}
