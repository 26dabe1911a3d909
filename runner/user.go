package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner/chat"
	"deskstudio/runner/protocol"
	"deskstudio/runner/simuser"
)

// Conduct is how the user's side of an episode is played. The zero value is the studio's protocol, with no model.
type Conduct struct {
	Protocol protocol.Rules
	User     chat.Client // words the user's messages after the first; nil says them as written
	Judge    chat.Client // decides llm_judge triggers; nil leaves them to User
}

func (c Conduct) judge() chat.Client {
	if c.Judge != nil {
		return c.Judge
	}
	return c.User
}

// vet says why the agent cannot be taken through these phases.
func (c Conduct) vet(phases []model.Phase, agent Agent) error {
	i := slices.IndexFunc(phases, func(p model.Phase) bool { return p.Until.Kind == model.LLMJudge })
	if _, rehearses := agent.(Rehearser); i >= 0 && !rehearses && c.judge() == nil {
		return fmt.Errorf("phase %d ends on llm_judge, which needs a model: name one with --judge", i+1)
	}
	return c.Protocol.Check(phases)
}

// speak gives what the user says after a turn.
func (e *episode) speak(ctx context.Context, outcome protocol.Outcome, reply []model.Action) (string, error) {
	if e.User == nil || outcome.Say == "" {
		return outcome.Say, nil
	}
	now, err := e.log.look()
	if err != nil {
		return "", err
	}
	scene := simuser.Scene{
		Persona: e.Pack.Task.Persona, Scenario: e.Pack.Task.Scenario, Messages: e.log.run.Messages,
		Words: outcome.Say, NewPhase: outcome.Moved, Screenshot: now.png,
	}
	if len(reply) > 0 && reply[len(reply)-1].Type == model.Ask {
		scene.Question = reply[len(reply)-1].Text
	}
	words, err := simuser.Speak(ctx, e.User, scene)
	if errors.Is(err, simuser.ErrBadReply) {
		e.note("the user's words were said as written, since its model failed (%v)", err)
		return outcome.Say, nil
	}
	return words, err
}

// watch tests the condition that the phase waits for. It sends no input and saves nothing.
func (e *episode) watch(ctx context.Context, phase int, reply []model.Action) (bool, error) {
	task := e.Pack.Task
	if until := task.Phases[phase].Until; until.Kind == model.When {
		now, err := e.stage.CaptureWith(ctx, e.Runs.Store(), nil)
		if err != nil {
			return false, err
		}
		holds, err := e.program.Holds(ctx, until.Expr, e.evidence(now))
		if err != nil {
			return false, fmt.Errorf("the trigger of phase %d: %w", phase+1, err)
		}
		return holds, nil
	}
	if e.judge() == nil {
		// A Rehearser's own word stands in for the model's, where done would otherwise end the episode.
		return e.Protocol == protocol.DeskCraft && slices.ContainsFunc(reply, model.Action.Speaks), nil
	}
	now, err := e.log.look()
	if err != nil {
		return false, err
	}
	satisfied, err := simuser.Satisfied(ctx, e.judge(), task.Say(phase), now.png)
	if errors.Is(err, simuser.ErrBadReply) {
		e.note("llm_judge was taken as no, since its model failed (%v)", err)
		return false, nil
	}
	return satisfied, err
}

// evidence is what an expression reads about the desktop as it stands, which now is a capture of.
func (e *episode) evidence(now *model.Snapshot) evaldsl.Evidence {
	return evaldsl.Evidence{
		State: now, Before: e.start, Reference: e.reference, Messages: e.log.run.Messages, Prober: e.stage.Prober(now),
		Files: e.Pack.Files,
	}
}
