package runner

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// EpisodeOptions says who takes which task, and where the run is kept.
type EpisodeOptions struct {
	Pack     *model.TaskPack
	Agent    Agent
	Provider vmctl.Provider
	Runs     *model.Runs
	MaxSteps int          // turns over all phases; zero means protocol.DefaultBudget
	Progress func(string) // may be nil
}

// Episode has the agent take the task on a fresh desktop, and judges it. Whatever goes wrong is in the Result.
// The error is only ever the context's: an episode that was interrupted has no verdict.
func Episode(ctx context.Context, opts EpisodeOptions) (Result, error) {
	began := time.Now()
	ctx = vmctl.WithPatienceOf(ctx, opts.Provider)
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	e := &episode{EpisodeOptions: opts}
	judgement, err := e.play(ctx)
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	if err != nil {
		judgement = errorJudgement(err)
	}
	result := Result{
		Task: opts.Pack.Task.ID, Verdict: judgement.Verdict, Score: judgement.Score, Steps: e.turns,
		Seconds: time.Since(began).Round(time.Millisecond).Seconds(), Checks: judgement.Checks,
		Agent: opts.Agent.Name(), Path: opts.Pack.Path,
	}
	if judgement.Reason != "" {
		e.notes = append(e.notes, judgement.Reason)
	}
	result.Reason = strings.Join(e.notes, "; ")
	if e.log != nil {
		result.Run = e.log.run.Name
	}
	return result, nil
}

type episode struct {
	EpisodeOptions
	program *evaldsl.Program
	session Session
	stage   *stage.Stage
	log     *runLog // nil until there is a start to record
	turns   int
	notes   []string // what a reader of the verdict should know about how the episode went
}

func (e *episode) play(ctx context.Context) (judgement model.Judgement, err error) {
	reference, err := e.vet()
	if err != nil {
		return judgement, err
	}
	if e.session, err = e.Agent.Begin(ctx, Briefing{Screen: e.Pack.Task.ScreenSize(), pack: e.Pack}); err != nil {
		return judgement, err
	}
	defer e.session.Close()
	if e.stage, err = stage.Start(ctx, e.Provider, e.Pack, e.Progress); err != nil {
		return judgement, err
	}
	defer func() {
		if err := e.stage.Stop(); err != nil {
			e.notes = append(e.notes, fmt.Sprintf("stopping the desktop: %v", err))
		}
	}()
	start, err := e.setUp(ctx)
	if err != nil {
		return judgement, err
	}
	if err := errors.Join(e.converse(ctx), e.log.flush()); err != nil {
		return judgement, err
	}
	end, err := e.finish(ctx)
	if err != nil {
		return judgement, err
	}
	e.Progress("judging")
	judgement = judge(ctx, e.program, evaldsl.Evidence{
		State: end, Before: start, Reference: reference, Messages: e.log.run.Messages, Prober: e.stage.Prober(end),
	}, e.log.run)
	e.log.run.Versions, e.log.run.Note = e.stage.Versions(ctx), strings.Join(e.notes, "; ")
	if ctx.Err() != nil {
		return judgement, context.Cause(ctx)
	}
	return judgement, e.log.end(start, end)
}

// vet finds what is wrong with the task before a desktop is spent on it. It gives the reference's last state.
func (e *episode) vet() (reference model.State, err error) {
	e.program, err = compile(e.Pack)
	if err := errors.Join(err, stage.Preflight(e.Pack)); err != nil {
		return nil, err
	}
	if !e.program.Needs().Reference {
		return nil, nil
	}
	if reference, err = stage.ReferenceState(e.Pack); err == nil && reference == nil {
		err = fmt.Errorf("a check reads `reference`: %w", model.ErrNoReference)
	}
	return reference, err
}

func (e *episode) setUp(ctx context.Context) (*model.Snapshot, error) {
	if err := e.stage.Setup(ctx); err != nil {
		return nil, err
	}
	start, err := e.stage.CaptureWith(ctx, e.Runs.Store(), e.program.Needs().BeforeReadings)
	if err != nil {
		return nil, err
	}
	e.log, err = startLog(e.Runs, e.stage, start, &model.Run{
		Format: model.RunFormat, Name: runName(e.Pack.Task.ID), Agent: e.Agent.Name(),
		Desktop: e.Provider.Kind(), Screen: e.Pack.Task.ScreenSize(),
	})
	return start, err
}

func (e *episode) finish(ctx context.Context) (*model.Snapshot, error) {
	// An agent must not be able to turn its fail into an error, by closing the window that a finish step is for.
	if err := e.stage.Finish(ctx); stage.Unfit(err) {
		return nil, err
	} else if err != nil {
		e.notes = append(e.notes, strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	e.Progress("capturing the end")
	return e.stage.CaptureWith(ctx, e.Runs.Store(), e.program.Needs().Readings)
}
