package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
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
	Conduct
	// Unchecked plays a task that has no checks yet. Its verdict is still an error.
	Unchecked bool
	// Admit, if set, holds the agent back once the desktop is set up. The wait does not count as the episode's time.
	Admit func(context.Context) error
	// OnDesktop, if set, is given the desktop when the agent begins.
	OnDesktop func(vmctl.Desktop)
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
		Seconds: (time.Since(began) - e.held).Round(time.Millisecond).Seconds(), Checks: judgement.Checks,
		Agent: opts.Agent.Name(), Path: opts.Pack.Path, Unstarted: judgement.Verdict == model.VerdictError && !e.acted,
	}
	result.Facets, result.Unfit = facetsOf(opts.Pack.Task), result.Unstarted && (err == nil || !e.vetted || stage.Unfit(err) || errors.Is(err, ErrNoAgent))
	if judgement.Reason != "" {
		e.notes = append(e.notes, judgement.Reason)
	}
	result.Reason = Redact(strings.Join(e.notes, "; "))
	if e.log != nil {
		result.Run, result.Course = e.log.run.Name, e.log.run.Course
	}
	return result, nil
}

type episode struct {
	EpisodeOptions
	program   *evaldsl.Program
	reference model.State // its last state, if the task reads it
	session   Session
	stage     *stage.Stage
	start     *model.Snapshot
	log       *runLog // nil until there is a start to record
	turns     int
	acted     bool
	vetted    bool
	held      time.Duration // by Admit
	notes     []string      // what a reader of the verdict should know about how the episode went
}

func (e *episode) note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if e.log != nil {
		text = e.log.scrub(text)
	}
	if !slices.Contains(e.notes, text) {
		e.notes = append(e.notes, text)
	}
}

func (e *episode) play(ctx context.Context) (judgement model.Judgement, err error) {
	if e.reference, err = e.vet(); err != nil {
		return judgement, err
	}
	e.vetted = true
	// An agent starts up while its desktop does, unless it has to wait for another to finish.
	begin := sync.OnceValue(func() (err error) {
		e.session, err = e.Agent.Begin(ctx, Briefing{Screen: e.Pack.Task.ScreenSize(), pack: e.Pack})
		return err
	})
	dismiss := sync.OnceFunc(func() {
		if e.session != nil {
			_ = e.session.Close() // the verdict does not depend on how an agent leaves
		}
	})
	defer dismiss()
	if e.Admit == nil {
		if err := begin(); err != nil {
			return judgement, err
		}
	}
	if e.stage, err = stage.Start(ctx, e.Provider, e.Pack, e.Progress); err != nil {
		return judgement, err
	}
	defer func() {
		if err := e.stage.Stop(); err != nil {
			e.note("stopping the desktop: %v", err)
		}
	}()
	if err := e.stage.Setup(ctx); err != nil {
		return judgement, err
	}
	if err := e.awaitTurn(ctx); err != nil {
		return judgement, err
	}
	if err := begin(); err != nil {
		return judgement, err
	}
	if e.start, err = e.captureStart(ctx); err != nil {
		return judgement, err
	}
	err = e.converse(ctx)
	dismiss()
	if err := errors.Join(err, e.log.flush()); err != nil {
		return judgement, err
	}
	end, err := e.finish(ctx)
	if err != nil {
		return judgement, err
	}
	e.Progress("judging")
	evidence := e.evidence(end)
	if err := addCourse(&evidence, e.Pack.Task, e.Runs, e.log.run); err != nil {
		return judgement, err
	}
	judgement = e.program.Judge(ctx, evidence)
	e.log.run.Versions, e.log.run.Note = e.stage.Versions(ctx), strings.Join(e.notes, "; ")
	if ctx.Err() != nil {
		return judgement, context.Cause(ctx)
	}
	return judgement, e.log.end(e.start, end)
}

// vet finds what is wrong with the task before a desktop is spent on it. It gives the reference's last state.
func (e *episode) vet() (reference model.State, err error) {
	e.program, err = compile(e.Pack, e.Unchecked)
	if err := errors.Join(err, stage.Preflight(e.Pack), e.Conduct.vet(e.Pack.Task.Phases, e.Agent)); err != nil {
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

func (e *episode) awaitTurn(ctx context.Context) error {
	if e.Admit != nil {
		since := time.Now()
		if err := e.Admit(ctx); err != nil {
			return err
		}
		e.held = time.Since(since)
	}
	if e.OnDesktop != nil {
		e.OnDesktop(e.stage.Desktop())
	}
	return nil
}

func (e *episode) captureStart(ctx context.Context) (*model.Snapshot, error) {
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
