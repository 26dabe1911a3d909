package vendors

import (
	"context"
	"image"
	"slices"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"deskstudio/model"
	"deskstudio/runner/chat"
)

type (
	object     = map[string]any
	responseID string
)

// respond sends only what is new since the model's last response, which the server has kept with its reasoning.
func (c *Client) respond(ctx context.Context, service responses.ResponseService, request chat.Request) (chat.Reply, error) {
	params := responses.ResponseNewParams{
		Model: c.model, Instructions: openai.String(request.System), Truncation: responses.ResponseNewParamsTruncationAuto,
	}
	news, computer := request.Messages, request.Computer != image.Point{}
	for i, message := range request.Messages {
		if id, ok := message.Native.(responseID); ok {
			params.PreviousResponseID, news = openai.String(string(id)), request.Messages[i+1:]
		}
	}
	var input, tools []object
	for _, message := range news {
		// With the computer tool, the server takes a later picture only as the output of a call.
		input = append(input, responseItems(message, !computer || len(news) == len(request.Messages))...)
	}
	if computer && strings.HasPrefix(c.model, "computer-use-preview") {
		tools = append(tools, object{
			"type": "computer_use_preview", "environment": "linux", "display_width": request.Computer.X, "display_height": request.Computer.Y,
		})
	} else if computer {
		tools = append(tools, object{"type": "computer"})
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters, "strict": false})
	}
	response, err := service.New(ctx, params, option.WithJSONSet("input", input), option.WithJSONSet("tools", append([]object{}, tools...)))
	if err != nil {
		return chat.Reply{}, err
	} else if response == nil || response.ID == "" || response.Status == responses.ResponseStatusFailed {
		return chat.Reply{}, errNoReply
	}
	reply := chat.Reply{
		Message: chat.Message{Parts: []chat.Part{{Text: response.OutputText()}}, Native: responseID(response.ID)},
		Tokens:  model.Tokens{In: int(response.Usage.InputTokens), Out: int(response.Usage.OutputTokens)},
		CutOff:  response.Status == responses.ResponseStatusIncomplete,
	}
	for _, item := range response.Output {
		switch item.Type {
		case "reasoning":
			for _, summary := range item.AsReasoning().Summary {
				reply.Reasoning += summary.Text + "\n"
			}
		case "computer_call":
			reply.Calls = append(reply.Calls, chat.Call{ID: item.AsComputerCall().CallID, Name: chat.ComputerTool, Arguments: []byte(item.RawJSON())})
		case "function_call":
			call := item.AsFunctionCall()
			reply.Calls = append(reply.Calls, chat.Call{ID: call.CallID, Name: call.Name, Arguments: []byte(call.Arguments)})
		}
	}
	return reply, nil
}

func responseItems(message chat.Message, withPictures bool) (items []object) {
	if message.FromModel {
		return []object{{"role": "assistant", "content": message.Text()}}
	}
	var parts []chat.Part
	for _, result := range message.Results {
		if shown := pictures(result); result.Call.Name == chat.ComputerTool && len(shown) > 0 {
			items = append(items, object{"type": "computer_call_output", "call_id": result.Call.ID,
				"output": object{"type": "computer_screenshot", "image_url": dataURL(shown[0].PNG)}})
		} else {
			items = append(items, object{"type": "function_call_output", "call_id": result.Call.ID, "output": resultText(result)})
			parts = append(parts, shown...)
		}
	}
	var content []object
	for _, part := range slices.Concat(parts, message.Parts) {
		if part.PNG != nil && withPictures {
			content = append(content, object{"type": "input_image", "image_url": dataURL(part.PNG), "detail": "auto"})
		} else if part.Text != "" {
			content = append(content, object{"type": "input_text", "text": part.Text})
		}
	}
	if len(content) > 0 {
		items = append(items, object{"role": "user", "content": content})
	}
	return items
}
