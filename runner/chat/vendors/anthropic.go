package vendors

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"image"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"deskstudio/model"
	"deskstudio/runner/chat"
)

const longestReply = 8192 // tokens

// toolsetMember marks a call to a member of the computer toolset, whose result must name the toolset too.
type toolsetMember struct{}

func (c *Client) anthropic() func(context.Context, chat.Request) (chat.Reply, error) {
	service := anthropic.NewMessageService(append(anthropic.DefaultClientOptions(),
		option.WithMaxRetries(retries), option.WithRequestTimeout(requestTimeout))...)
	return func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		params := anthropic.MessageNewParams{Model: c.model, MaxTokens: longestReply}
		if request.System != "" {
			params.System = []anthropic.TextBlockParam{{Text: request.System}}
		}
		for _, message := range request.Messages {
			params.Messages = append(params.Messages, anthropicMessage(message))
		}
		message, err := service.New(ctx, params, c.anthropicTools(request)...)
		if status := (*anthropic.Error)(nil); errors.As(err, &status) {
			return chat.Reply{}, refused(status.StatusCode, status.RawJSON())
		} else if err != nil {
			return chat.Reply{}, err
		} else if message == nil || !message.JSON.Content.Valid() {
			return chat.Reply{}, errNoReply
		}
		return anthropicReply(message), nil
	}
}

func (c *Client) anthropicTools(request chat.Request) (options []option.RequestOption) {
	var tools []object
	switch off := (object{"enabled": false}); {
	case request.Computer == image.Point{}:
	case c.API == ComputerToolset:
		tools = append(tools, object{"type": "computer_toolset_20260801", "configs": object{"zoom": off, "hold_key": off}})
	default:
		tools = append(tools, object{
			"type": "computer_" + string(c.API), "name": chat.ComputerTool,
			"display_width_px": request.Computer.X, "display_height_px": request.Computer.Y,
		})
		beta := map[API]string{Computer20250124: "computer-use-2025-01-24", Computer20251124: "computer-use-2025-11-24"}[c.API]
		options = append(options, option.WithHeaderAdd("anthropic-beta", beta))
	}
	for _, tool := range request.Tools {
		tools = append(tools, object{"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters})
	}
	if len(tools) > 0 {
		// A conversation with tools comes back each turn, a little longer, so it is worth caching.
		options = append(options, option.WithJSONSet("tools", tools), option.WithJSONSet("cache_control", object{"type": "ephemeral"}))
	}
	return options
}

func anthropicMessage(message chat.Message) anthropic.MessageParam {
	if own, ok := message.Native.(anthropic.MessageParam); ok {
		return own
	}
	var blocks []anthropic.ContentBlockParamUnion
	for _, result := range message.Results {
		block := anthropic.ToolResultBlockParam{ToolUseID: result.Call.ID}
		if _, member := result.Call.Native.(toolsetMember); member {
			block.ToolsetName = anthropic.String(chat.ComputerTool)
		}
		for _, part := range anthropicBlocks(result.Parts) {
			block.Content = append(block.Content, anthropic.ToolResultBlockParamContentUnion{OfText: part.OfText, OfImage: part.OfImage})
		}
		blocks = append(blocks, anthropic.ContentBlockParamUnion{OfToolResult: &block})
	}
	if blocks = append(blocks, anthropicBlocks(message.Parts)...); message.FromModel {
		return anthropic.NewAssistantMessage(blocks...)
	}
	return anthropic.NewUserMessage(blocks...)
}

func anthropicBlocks(parts []chat.Part) (blocks []anthropic.ContentBlockParamUnion) {
	for _, part := range parts {
		if part.PNG != nil {
			blocks = append(blocks, anthropic.NewImageBlockBase64("image/png", base64.StdEncoding.EncodeToString(part.PNG)))
		} else if part.Text != "" {
			blocks = append(blocks, anthropic.NewTextBlock(part.Text))
		}
	}
	return blocks
}

func anthropicReply(message *anthropic.Message) chat.Reply {
	usage := message.Usage
	reply := chat.Reply{
		Message: chat.Message{Native: message.ToParam()},
		Tokens:  model.Tokens{In: int(usage.InputTokens + usage.CacheReadInputTokens + usage.CacheCreationInputTokens), Out: int(usage.OutputTokens)},
		CutOff:  message.StopReason == "max_tokens" || message.StopReason == "model_context_window_exceeded" || message.StopReason == "refusal",
	}
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			reply.Parts = append(reply.Parts, chat.Part{Text: block.Text})
		case "thinking":
			reply.Reasoning += block.Thinking + "\n"
		case "tool_use":
			call := chat.Call{ID: block.ID, Name: block.Name, Arguments: block.Input}
			// A member of the toolset is what the single tool calls an action.
			if input := (object{}); block.ToolsetName == chat.ComputerTool && json.Unmarshal(block.Input, &input) == nil && input != nil {
				input["action"] = block.Name
				call.Name, call.Native = chat.ComputerTool, toolsetMember{}
				call.Arguments, _ = json.Marshal(input) // it has just been JSON
			}
			reply.Calls = append(reply.Calls, call)
		}
	}
	return reply
}
