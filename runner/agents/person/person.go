// Package person lets a person take an episode as the agent. Their input reaches the desktop at once, through the
// recorder, and each step that it records is one turn. It may import model, vmctl, recorder and runner.
package person

import (
	"context"
	"errors"
	"iter"
	"os"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner"
	"deskstudio/vmctl"
)

// backlog is how much input may wait for a busy desktop: minutes of a moving mouse.
const backlog = 1 << 15

// Turn is what the person is shown when a turn begins.
type Turn struct {
	Number, Phase int    // from 1, and from 0
	Message       string // what the user has just said, if anything
	Screen        vmctl.Screen
}

// Agent is a person, for one episode. Input and Say may be called from any goroutine, and never block.
type Agent struct {
	onTurn func(Turn)
	jobs   chan func(context.Context) error
	wake   chan struct{}

	recorder *recorder.Recorder
	scratch  string
	runs     *model.Runs
	stop     func()
	taken    int // steps

	mu    sync.Mutex
	steps []model.Step
	fault error
}

// New gives an agent that tells onTurn of each turn, from the episode's goroutine.
func New(onTurn func(Turn)) *Agent {
	return &Agent{onTurn: onTurn, jobs: make(chan func(context.Context) error, backlog), wake: make(chan struct{}, 1)}
}

// Name implements runner.Agent.
func (*Agent) Name() string { return "person" }

// Rehearses implements runner.Rehearser: without a model, the person's done ends an llm_judge phase.
func (*Agent) Rehearses() {}

// Begin implements runner.Agent.
func (a *Agent) Begin(context.Context, runner.Briefing) (runner.Session, error) { return a, nil }

// Input passes on what the person does.
func (a *Agent) Input(event vmctl.Event) {
	a.add(func(ctx context.Context) error { return a.recorder.Input(ctx, event) })
}

// Say takes a turn that asks, waits, is done or fails.
func (a *Agent) Say(action model.Action) {
	a.add(func(ctx context.Context) error { return a.recorder.Say(ctx, action) })
}

func (a *Agent) add(job func(context.Context) error) {
	select {
	case a.jobs <- job:
	default:
	}
}

func (a *Agent) update(change func()) {
	a.mu.Lock()
	change()
	a.mu.Unlock()
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// record starts the recorder on a run of its own, from which the episode takes only the steps.
func (a *Agent) record(ctx context.Context, desktop vmctl.Desktop) (err error) {
	if a.scratch, err = os.MkdirTemp("", "studio-person-"); err != nil {
		return err
	}
	a.runs = model.OpenRuns(a.scratch)
	a.recorder, err = recorder.Start(ctx, recorder.Options{
		Desktop: desktop, Runs: a.runs, Run: &model.Run{Name: "steps"},
		Capture:  func(context.Context) (model.Hash, error) { return "", nil },
		OnChange: func(run *model.Run) { a.update(func() { a.steps = run.Steps }) },
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	var passing sync.WaitGroup
	a.stop = func() { cancel(); passing.Wait() }
	passing.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case job := <-a.jobs:
				if err := job(ctx); errors.Is(err, vmctl.ErrLost) {
					a.update(func() { a.fault = err })
				}
			}
		}
	})
	return nil
}

// Reply implements runner.Session.
func (a *Agent) Reply(ctx context.Context, seen runner.Observation) iter.Seq2[model.Action, error] {
	if a.recorder == nil {
		if err := a.record(ctx, seen.Desktop); err != nil {
			return runner.Actions(nil, errors.Join(runner.ErrNoAgent, err))
		}
	}
	a.onTurn(Turn{Number: seen.Turn, Phase: seen.Phase, Message: seen.Message, Screen: seen.Desktop.Screen()})
	for {
		a.mu.Lock()
		steps, fault := a.steps, a.fault
		a.mu.Unlock()
		if fault != nil {
			return runner.Actions(nil, fault)
		} else if a.taken < len(steps) {
			a.taken++
			return runner.Actions(nil, seen.Witness(steps[a.taken-1], a.runs))
		}
		select {
		case <-a.wake:
		case <-seen.Desktop.Done():
			return runner.Actions(nil, seen.Desktop.Err())
		case <-ctx.Done():
			return runner.Actions(nil, context.Cause(ctx))
		}
	}
}

// Close implements runner.Session. No input reaches the desktop after it.
func (a *Agent) Close() (err error) {
	if a.stop != nil {
		a.stop()
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_, err = a.recorder.Stop(ctx)
	}
	return errors.Join(err, os.RemoveAll(a.scratch))
}
