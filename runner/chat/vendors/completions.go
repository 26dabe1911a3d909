package vendors

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"deskstudio/model"
	"deskstudio/runner/chat"
)

func (c *Client) openAI() func(context.Context, chat.Request) (chat.Reply, error) {
	options := append(openai.DefaultClientOptions(), option.WithMaxRetries(retries), option.WithRequestTimeout(requestTimeout))
	return func(ctx context.Context, request chat.Request) (reply chat.Reply, err error) {
		if c.API == Responses {
			reply, err = c.respond(ctx, responses.NewResponseService(options...), request)
		} else {
			reply, err = c.complete(ctx, openai.NewChatCompletionService(options...), request)
		}
		if status := (*openai.Error)(nil); errors.As(err, &status) {
			err = refused(status.StatusCode, status.RawJSON())
		}
		return reply, err
	}
}

func (c *Client) complete(ctx context.Context, service openai.ChatCompletionService, request chat.Request) (chat.Reply, error) {
	params := openai.ChatCompletionNewParams{Model: c.model}
	if request.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(request.System))
	}
	for _, message := range request.Messages {
		params.Messages = append(params.Messages, completionMessages(message)...)
	}
	for _, tool := range request.Tools {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name: tool.Name, Description: openai.String(tool.Description), Parameters: tool.Parameters,
		}))
	}
	completion, err := service.New(ctx, params)
	if err != nil {
		return chat.Reply{}, err
	} else if completion == nil || len(completion.Choices) == 0 {
		return chat.Reply{}, errNoReply
	}
	choice := completion.Choices[0]
	// vLLM has had both names for it.
	var extra struct {
		Reasoning string
		Content   string `json:"reasoning_content"`
	}
	_ = json.Unmarshal([]byte(choice.Message.RawJSON()), &extra) // a reply is good without its reasoning
	reply := chat.Reply{
		Reasoning: max(extra.Reasoning, extra.Content), CutOff: choice.FinishReason == "length" || choice.FinishReason == "content_filter",
		Tokens: model.Tokens{In: int(completion.Usage.PromptTokens), Out: int(completion.Usage.CompletionTokens)},
	}
	reply.Parts = []chat.Part{{Text: choice.Message.Content}}
	for _, call := range choice.Message.ToolCalls {
		reply.Calls = append(reply.Calls, chat.Call{ID: call.ID, Name: call.Function.Name, Arguments: []byte(call.Function.Arguments)})
	}
	return reply, nil
}

func completionMessages(message chat.Message) (messages []openai.ChatCompletionMessageParamUnion) {
	if message.FromModel {
		said := openai.AssistantMessage(message.Text())
		for _, call := range message.Calls {
			said.OfAssistant.ToolCalls = append(said.OfAssistant.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{
				OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
					ID: call.ID, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: string(call.Arguments)},
				},
			})
		}
		return append(messages, said)
	}
	for _, result := range message.Results {
		messages = append(messages, openai.ToolMessage(resultText(result), result.Call.ID))
	}
	// A tool's message cannot hold a picture, so the user's that follows does.
	var content []openai.ChatCompletionContentPartUnionParam
	for _, part := range slices.Concat(pictures(message.Results...), message.Parts) {
		if part.PNG != nil {
			content = append(content, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: dataURL(part.PNG)}))
		} else if part.Text != "" {
			content = append(content, openai.TextContentPart(part.Text))
		}
	}
	if len(content) > 0 {
		messages = append(messages, openai.UserMessage(content))
	}
	return messages
}

func resultText(result chat.Result) string {
	if text := chat.User(result.Parts...).Text(); text != "" {
		return text
	}
	return "OK"
}

func pictures(results ...chat.Result) (parts []chat.Part) {
	for _, result := range results {
		parts = append(parts, slices.DeleteFunc(slices.Clone(result.Parts), func(p chat.Part) bool { return p.PNG == nil })...)
	}
	return parts
}
