// Package toolagent lets a model take tasks through a computer tool: Qwen's, OpenAI's or Anthropic's.
// It may import model, runner, runner/actions and runner/chat.
package toolagent

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/actions"
	"deskstudio/runner/chat"
)

const (
	triesATurn   = 3 // replies that cannot be used, before the episode ends
	keptPictures = 4
)

// Agent is a model with a computer tool.
type Agent struct {
	Client   chat.Client
	Dialect  Dialect
	Controls bool // each observation has the accessibility tree
}

// Name implements runner.Agent.
func (a Agent) Name() string { return a.Client.Name() }

// Begin implements runner.Agent.
func (a Agent) Begin(context.Context, runner.Briefing) (runner.Session, error) {
	return &session{Agent: a}, nil
}

type session struct {
	Agent
	hands   actions.Hands
	history []chat.Message
}

func (s *session) Reply(ctx context.Context, seen runner.Observation) iter.Seq2[model.Action, error] {
	return runner.Actions(s.reply(ctx, seen))
}

func (*session) Close() error { return nil }

func (s *session) reply(ctx context.Context, seen runner.Observation) ([]model.Action, error) {
	request := chat.Request{System: s.Dialect.system, Tools: s.Dialect.tools}
	picture, own, sent, err := chat.Picture(seen.Screenshot, s.Dialect.fit)
	if err != nil {
		return nil, err
	}
	if s.hands.Screen, s.hands.Space = own, s.Dialect.grid; s.Dialect.grid.X == 0 {
		s.hands.Space, request.Computer = sent, sent
	}
	news, err := s.observe(ctx, seen, picture)
	if err != nil {
		return nil, err
	}
	s.history = append(s.history, news)
	chat.ForgetPictures(s.history[:len(s.history)-1], keptPictures)

	// A reply that cannot be used stays out of the history, where it would be an example to follow.
	request.Messages = slices.Clone(s.history)
	for try := 1; ; try++ {
		reply, err := s.Client.Chat(ctx, request)
		if err != nil {
			return nil, err
		}
		seen.Log(reply.String(), reply.Tokens)
		hands := s.hands
		list, err := s.read(&hands, reply)
		if err == nil {
			s.hands, s.history = hands, append(s.history, reply.Message)
			return list, nil
		} else if try == triesATurn {
			return nil, fmt.Errorf("%d replies in a row could not be used: %w", try, err)
		}
		last := &request.Messages[len(request.Messages)-1]
		last.Parts = append(slices.Clip(last.Parts), chat.Part{Text: fmt.Sprintf("Your last reply was not carried out: %v. Try again.", err)})
	}
}

// observe answers the model's last calls, and adds what the user has said.
func (s *session) observe(ctx context.Context, seen runner.Observation, picture chat.Part) (news chat.Message, err error) {
	shown := false
	if n := len(s.history); n > 0 {
		for _, call := range s.history[n-1].Calls {
			result := chat.Result{Call: call, Parts: []chat.Part{{Text: "OK"}}}
			if call.Name == chat.ComputerTool {
				at := s.hands.Pointer()
				result.Parts, shown = []chat.Part{{Text: fmt.Sprintf("The pointer is at %d, %d.", at.X, at.Y)}, picture}, true
			}
			news.Results = append(news.Results, result)
		}
	}
	if seen.Message != "" {
		news.Parts = append(news.Parts, chat.Part{Text: "The user says: " + seen.Message})
	}
	if !shown {
		news.Parts = append(news.Parts, picture)
	}
	if s.Controls {
		controls, err := seen.Controls(ctx)
		if err != nil {
			return news, err
		}
		news.Parts = append(news.Parts, chat.Part{Text: s.hands.Describe(controls)})
	}
	return news, nil
}

// read takes actions from tool calls alone: words in the model's reasoning are never commands.
func (s *session) read(hands *actions.Hands, reply chat.Reply) (list []model.Action, err error) {
	calls := reply.Calls
	if len(calls) == 0 && !reply.CutOff {
		calls, err = s.Dialect.fromText(reply.Answer())
	}
	if reply.CutOff {
		err = errors.New("it was cut off")
	}
	for _, call := range calls {
		if err != nil {
			break
		}
		var more []model.Action
		more, err = s.Dialect.read(hands, call)
		list = append(list, more...)
	}
	return list, err
}
