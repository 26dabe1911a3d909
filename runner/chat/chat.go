// Package chat is a conversation with a model, in no vendor's terms: text, images, tools and token counts.
// The clients are in chat/vendors, so that only the program's edge pays for their SDKs. It imports only model.
package chat

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"strings"

	"deskstudio/model"
)

// ErrEndpoint is wrapped by the error of an endpoint that is not there, refuses the request, or keeps failing.
// That is nobody's bad work, so an episode that meets it is an error and has no score.
var ErrEndpoint = errors.New("the model's endpoint failed")

// Client is one model at one endpoint. It keeps no conversation, and is safe for concurrent use.
type Client interface {
	// Name is the model as the command line spells it.
	Name() string
	// Chat gives the model's next message. It retries what is worth retrying; an error is the context's, or wraps ErrEndpoint.
	Chat(ctx context.Context, request Request) (Reply, error)
}

// Request is a conversation so far. Its last message is the user's.
type Request struct {
	System   string
	Messages []Message
	Tools    []Tool
	// Computer, if not zero, offers the vendor's own computer tool for a screen of this size.
	// Its calls are named ComputerTool, and their arguments are in the vendor's form.
	Computer image.Point
}

// ComputerTool is the name of a Call to the vendor's own computer tool.
const ComputerTool = "computer"

// Tool is a function that the model may call.
type Tool struct {
	Name, Description string
	Parameters        map[string]any // a JSON schema of an object
}

// Message is the user's or, with FromModel, the model's.
type Message struct {
	FromModel bool
	Results   []Result // the user's answers to each call of the message before
	Parts     []Part
	Calls     []Call // the model's
	// Native is what the client that gave this message needs to go on from it, such as signed reasoning.
	Native any
}

// Part is text or a picture.
type Part struct {
	Text string
	PNG  []byte
}

// Call is the model's use of a tool. Its arguments are as the model wrote them, and may not even be JSON.
type Call struct {
	ID, Name  string
	Arguments json.RawMessage
	Native    any // as Message.Native
}

// Result answers a Call.
type Result struct {
	Call  Call
	Parts []Part
}

// Reply is the model's message, which can be added to the conversation as it is.
type Reply struct {
	Message
	Reasoning string
	Tokens    model.Tokens
	CutOff    bool // it ran into a limit of tokens, or was stopped, so its end is missing
}

// User is a message of the user's.
func User(parts ...Part) Message { return Message{Parts: parts} }

// Text is the message's text, without its pictures.
func (m Message) Text() string {
	var texts []string
	for _, part := range m.Parts {
		if part.Text != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n")
}

// Answer is the message's text, less the reasoning that some models put before it.
func (m Message) Answer() string {
	text := m.Text()
	if _, answer, closed := strings.Cut(text, "</think>"); closed {
		text = answer
	} else if strings.HasPrefix(strings.TrimSpace(text), "<think>") {
		return ""
	}
	return strings.TrimSpace(text)
}

// String is all of the reply, for a log.
func (r Reply) String() string {
	lines := []string{r.Reasoning, r.Text()}
	for _, call := range r.Calls {
		lines = append(lines, call.Name+" "+string(call.Arguments))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
