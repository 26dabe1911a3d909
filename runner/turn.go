package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner/chat"
	"deskstudio/runner/protocol"
	"deskstudio/vmctl"
)

// After a turn, the next screenshot waits until the screen has stood still for turnQuiet.
const (
	turnQuiet    = 150 * time.Millisecond
	turnDeadline = 3 * time.Second
)

// agentFault is something that the agent did wrong. It ends the episode, which is still judged.
type agentFault struct{ error }

// converse takes the agent through the phases. An error means that the episode cannot be judged.
func (e *episode) converse(ctx context.Context) error {
	machine, outcome := protocol.New(e.Pack.Task, e.Protocol, e.MaxSteps)
	stopped := false
	defer func() { e.keepCourse(machine.Course(), stopped) }()
	for message := outcome.Say; outcome.Ending == ""; {
		e.turns++
		e.Progress(fmt.Sprintf("turn %d", e.turns))
		reply, err := e.turn(ctx, machine, message)
		if fault := (agentFault{}); errors.As(err, &fault) {
			stopped = true
			e.note("the agent stopped in turn %d: %v", e.turns, fault.error)
			return e.log.endTurn(ctx)
		} else if err != nil {
			return err
		}
		if outcome, err = e.follow(ctx, machine, reply); err != nil {
			return err
		}
		if message, err = e.speak(ctx, outcome, reply); err != nil {
			return err
		}
	}
	if outcome.Ending != model.Finished {
		e.note("%s (phase %d of %d)", outcome.Ending, machine.Phase()+1, len(e.Pack.Task.Phases))
	}
	return nil
}

func (e *episode) keepCourse(course model.Course, stopped bool) {
	if course.Tokens = e.log.tokens; stopped {
		course.Ending = model.AgentStopped
	}
	if e.User != nil {
		course.User = e.User.Name()
	}
	e.log.run.Course = course
}

// follow lets a reply take effect, and has the protocol say what comes of it.
func (e *episode) follow(ctx context.Context, machine *protocol.Machine, reply []model.Action) (outcome protocol.Outcome, err error) {
	if err := e.log.endTurn(ctx); err != nil {
		return outcome, err
	}
	phase, holds := machine.Phase(), false
	if machine.Watches(reply) {
		if holds, err = e.watch(ctx, phase, reply); err != nil {
			return outcome, err
		}
	}
	outcome = machine.Turn(reply, holds)
	return outcome, e.log.keepState(ctx, outcome.Moved, func(now *model.Snapshot) {
		// The phase's checks are tried now, so that the state keeps the readings that only this moment can give.
		for _, check := range e.Pack.Task.Checks {
			if outcome.Moved && check.Phase == phase+1 && e.Protocol != protocol.DeskCraft {
				_, _ = e.program.Eval(ctx, check.Expr, e.evidence(now)) // judging meets the same fault, and reports it
			}
		}
	})
}

// turn shows the agent the screen, and carries out its reply. It gives the actions that were taken.
func (e *episode) turn(ctx context.Context, machine *protocol.Machine, message string) (reply []model.Action, err error) {
	e.log.beginTurn(machine.Phase(), e.turns, message)
	screenshot, err := e.log.look()
	if err != nil {
		return nil, err
	}
	desktop := e.stage.Desktop()
	seen := Observation{
		Turn: e.turns, Phase: machine.Phase(), Message: message, Screenshot: screenshot.png,
		Controls: desktop.Guest().VisibleControls, Log: e.log.think, Desktop: desktop,
		Witness: func(step model.Step, from *model.Runs) error {
			reply, e.acted = append(reply, step.Action), true
			return e.log.witness(step, from)
		},
	}
	for action, err := range e.session.Reply(ctx, seen) {
		if err == nil {
			err = vmctl.CheckAction(action, desktop.Screen().Size())
		}
		if err == nil && len(e.log.run.Steps)+1 >= model.MaxRunSteps {
			err = fmt.Errorf("a run may have %d actions at most", model.MaxRunSteps)
		}
		if err != nil {
			return nil, e.blame(ctx, err)
		}
		if err := e.perform(ctx, action); err != nil {
			return nil, err
		}
		if reply = append(reply, action); action.Speaks() || len(reply) >= machine.ActionsLeft() {
			break
		}
	}
	return reply, context.Cause(ctx)
}

func (e *episode) perform(ctx context.Context, action model.Action) error {
	e.acted = true
	step, err := e.log.step(ctx, action)
	if err != nil {
		return err
	}
	err = recorder.Enact(ctx, e.stage.Desktop(), step)
	if step.Secret {
		e.log.withhold(action.Text)
	}
	if err != nil {
		return e.blame(ctx, fmt.Errorf("%s: %w", step.Action, err))
	}
	if action.Type == model.Key {
		if err := e.stage.CatchUp(ctx); err != nil {
			return e.blame(ctx, err)
		}
	}
	return nil
}

// blame puts a failure down to the agent, unless the desktop, an endpoint or the task's stored content is at fault.
func (e *episode) blame(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-e.stage.Desktop().Done():
		return e.stage.Desktop().Err()
	default:
	}
	for _, other := range []error{vmctl.ErrLost, model.ErrDamaged, fs.ErrNotExist, chat.ErrEndpoint, ErrNoAgent} {
		if errors.Is(err, other) {
			return err
		}
	}
	return agentFault{err}
}
