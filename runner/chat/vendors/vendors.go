// Package vendors connects to models through OpenAI's and Anthropic's SDKs, which take the endpoint and the key from
// their usual environment variables. It may import model and runner/chat.
package vendors

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"deskstudio/runner/chat"
)

// The SDKs retry connection errors, 408, 409, 429 and 5xx, with backoff or as Retry-After says.
const (
	retries        = 6
	requestTimeout = 10 * time.Minute
	garbledTries   = 3 // for a success whose body is cut short or is no reply
)

// API is the interface that a client speaks.
type API string

// The APIs. Anthropic's three differ in the version of the computer tool.
const (
	Completions      API = "chat"
	Responses        API = "responses"
	Computer20250124 API = "20250124"
	Computer20251124 API = "20251124"
	ComputerToolset  API = "toolset"
)

// Client is a chat.Client for one model.
type Client struct {
	API API

	name, model string
	send        func(context.Context, chat.Request) (chat.Reply, error)
}

// Open reads openai:MODEL or anthropic:MODEL. The model's name decides the API, unless @ and an API follow it.
// It contacts nothing.
func Open(spec string) (*Client, error) {
	vendor, name, _ := strings.Cut(spec, ":")
	c := &Client{name: spec, model: name}
	named := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(name) }
	choose := func(apis ...API) {
		for _, api := range apis {
			if bare, ok := strings.CutSuffix(name, "@"+string(api)); ok {
				c.model, c.API = bare, api
			}
		}
	}
	switch {
	case name == "" || vendor != "openai" && vendor != "anthropic":
		return nil, fmt.Errorf("%q names no model; write openai:MODEL or anthropic:MODEL", spec)
	case vendor == "openai":
		if c.API = Completions; named(`^(computer-use|gpt-(5\.([4-9]|\d\d)|[6-9]))`) {
			c.API = Responses
		}
		choose(Completions, Responses)
		c.send = c.openAI()
	default:
		if c.API = ComputerToolset; named(`claude-(opus-4-[5-9]|sonnet-4-[6-9])\b`) {
			c.API = Computer20251124
		} else if named(`claude-(3|[a-z]+-4)`) {
			c.API = Computer20250124
		}
		choose(Computer20250124, Computer20251124, ComputerToolset)
		c.send = c.anthropic()
	}
	return c, nil
}

// Name implements chat.Client.
func (c *Client) Name() string { return c.name }

// refusal is an error that the SDK has already retried as far as it is worth.
type refusal struct{ error }

var errNoReply = errors.New("its answer is not a model's reply")

// Chat implements chat.Client.
func (c *Client) Chat(ctx context.Context, request chat.Request) (reply chat.Reply, err error) {
	for range garbledTries {
		if reply, err = c.send(ctx, request); err == nil {
			reply.FromModel = true
			return reply, nil
		} else if ctx.Err() != nil {
			return reply, context.Cause(ctx)
		} else if errors.As(err, new(refusal)) || unreachable(err) {
			break
		}
	}
	return reply, fmt.Errorf("%w (%s): %s", chat.ErrEndpoint, c.name, err.Error())
}

func unreachable(err error) bool {
	var network interface{ Timeout() bool }
	return errors.As(err, &network)
}

// refused leaves out the request's address, which may hold a password.
func refused(status int, body string) error {
	return refusal{fmt.Errorf("status %d: %s", status, cmp.Or(strings.Join(strings.Fields(fmt.Sprintf("%.2000s", body)), " "), "no details"))}
}

func dataURL(png []byte) string {
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
}
