package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"deskstudio/model"
	"deskstudio/recorder"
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
	machine, outcome := protocol.New(e.Pack.Task.Phases, e.MaxSteps)
	for outcome.Ending == "" {
		e.turns++
		e.Progress(fmt.Sprintf("turn %d", e.turns))
		reply, err := e.turn(ctx, machine.Phase(), outcome.Say)
		if fault := (agentFault{}); errors.As(err, &fault) {
			e.notes = append(e.notes, fmt.Sprintf("the agent stopped in turn %d: %v", e.turns, fault.error))
			return e.log.endTurn(ctx, true)
		} else if err != nil {
			return err
		}
		outcome = machine.Turn(reply)
		if err := e.log.endTurn(ctx, outcome.Moved); err != nil {
			return err
		}
	}
	if outcome.Ending != protocol.Finished {
		e.notes = append(e.notes, fmt.Sprintf("%s (phase %d of %d)", outcome.Ending, machine.Phase()+1, len(e.Pack.Task.Phases)))
	}
	return nil
}

// turn shows the agent the screen, and carries out its reply. It gives the actions that were taken.
func (e *episode) turn(ctx context.Context, phase int, message string) (reply []model.Action, err error) {
	e.log.beginTurn(phase, e.turns, message)
	screenshot, err := e.log.look()
	if err != nil {
		return nil, err
	}
	desktop := e.stage.Desktop()
	seen := Observation{Turn: e.turns, Message: message, Screenshot: screenshot.png, desktop: desktop}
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
		step, err := e.log.step(ctx, action)
		if err != nil {
			return nil, err
		}
		if err := recorder.Enact(ctx, desktop, step); err != nil {
			return nil, e.blame(ctx, fmt.Errorf("%s: %w", step.Action, err))
		}
		if reply = append(reply, action); action.Speaks() {
			break
		}
		if action.Type == model.Key {
			if err := e.stage.CatchUp(ctx); err != nil {
				return nil, e.blame(ctx, err)
			}
		}
	}
	return reply, context.Cause(ctx)
}

// blame puts a failure down to the agent, unless the desktop or the task's stored content is at fault.
func (e *episode) blame(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-e.stage.Desktop().Done():
		return e.stage.Desktop().Err()
	default:
	}
	if errors.Is(err, vmctl.ErrLost) || errors.Is(err, model.ErrDamaged) || errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return agentFault{err}
}
