package runner

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// maxAttempts is how often an episode is tried while it fails before the agent's first action.
const maxAttempts = 3

// Elsewhere plays episodes on other machines.
type Elsewhere interface {
	// Play returns when the job has a result, which comes last, after those of any attempts whose worker was lost.
	Play(ctx context.Context, job Job) ([]Result, error)
	// Stored says that the result is in the batch's folder. Until then, Play must give it again without playing.
	Stored(job Job) error
}

// pace limits how many episodes are under way. One more desktop than there are agents at work is being set up,
// so that an agent who finishes finds the next one ready.
type pace struct {
	underWay int
	seats    *seats
}

func (o BatchOptions) pace() pace {
	const elsewhere = 500
	jobs := max(o.Jobs, 1)
	if o.Elsewhere != nil {
		return pace{elsewhere, &seats{size: elsewhere}}
	}
	if _, single := o.Provider.(vmctl.Single); single {
		return pace{1, &seats{size: 1}}
	}
	return pace{jobs + 1, &seats{size: jobs}}
}

// play gives a job's result, after trying again what the agent cannot have caused.
func (b *batch) play(ctx context.Context, job Job, place *seat) (Result, error) {
	for attempt := 1; ; attempt++ {
		tried, err := b.attempt(ctx, job, place)
		if err != nil {
			return Result{}, err
		}
		for i := range tried {
			tried[i].Key, tried[i].Repeat, tried[i].Path = job.Key, job.Repeat, job.Path
		}
		last := len(tried) - 1
		result := tried[last]
		again := result.Unstarted && !result.Unfit && attempt < maxAttempts
		if !again {
			tried = tried[:last]
		}
		if len(tried) > 0 {
			err = appendResults(b.Out, AttemptsFile, tried...)
		}
		if again && b.Elsewhere != nil {
			err = errors.Join(err, b.Elsewhere.Stored(job))
		}
		if !again || err != nil {
			return result, err
		}
	}
}

func (b *batch) attempt(ctx context.Context, job Job, place *seat) ([]Result, error) {
	pack, err := model.OpenTask(job.Path)
	if err != nil {
		return []Result{{
			Task: job.Path, Verdict: model.VerdictError, Reason: err.Error(), Agent: b.agent.Name(), Unstarted: true, Unfit: true,
		}}, nil
	}
	defer pack.Close()
	if b.Elsewhere != nil {
		return b.Elsewhere.Play(ctx, job)
	}
	opts := EpisodeOptions{
		Pack: pack, Agent: b.agent, Provider: b.Provider, MaxSteps: b.MaxSteps, Conduct: b.Conduct, Admit: place.admit(),
		Runs:     model.OpenRuns(filepath.Join(b.Out, model.RunsDir)),
		Progress: func(stage string) { b.tell(func() { b.OnProgress(pack.Task.ID, stage) }, b.OnProgress != nil) },
	}
	if b.OnDesktop != nil {
		leave := func() {}
		opts.OnDesktop = func(d vmctl.Desktop) {
			b.tell(func() { b.OnDesktop(job, pack.Task.ID, d.Screen()) }, true)
			leave = func() { b.tell(func() { b.OnDesktop(job, pack.Task.ID, nil) }, true) }
		}
		defer func() { leave() }()
	}
	result, err := Episode(ctx, opts)
	return []Result{result}, err
}

// callbacks keeps calls of the options' callbacks from overlapping.
type callbacks struct{ mu sync.Mutex }

func (c *callbacks) tell(call func(), wanted bool) {
	if wanted {
		c.mu.Lock()
		defer c.mu.Unlock()
		call()
	}
}
