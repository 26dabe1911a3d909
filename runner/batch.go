package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// BatchOptions says which episodes to run.
type BatchOptions struct {
	Paths    []string // task folders, bundles, or folders above them
	Agent    string   // as ParseAgent reads it
	Custom   Agent    // takes the place of Agent, for one that ParseAgent does not know
	Provider vmctl.Provider
	Jobs     int // episodes at once; zero means one
	MaxSteps int // turns an episode; zero means protocol.DefaultBudget
	Repeat   int // episodes a task; zero means one
	Out      string
	Conduct

	// The callbacks may be nil. Calls of them never overlap.
	OnStart    func(episodes int)
	OnProgress func(task, stage string)
	OnResult   func(Result) // once the result is on disk
}

// RunBatch runs each task's episodes, adds their results to Out's ResultsFile as they end, and gives them in that
// order. A task that cannot be run gets an error verdict, and the batch goes on. When the context ends, the
// episodes in progress are dropped, and the results so far come with its error.
func RunBatch(ctx context.Context, opts BatchOptions) (results []Result, err error) {
	agent, agentErr := opts.agent()
	tasks, tasksErr := FindAll(opts.Paths)
	if err := errors.Join(opts.validate(), agentErr, tasksErr); err != nil {
		return nil, err
	}
	log, err := openResults(opts.Out)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, log.close()) }()
	b := &batch{BatchOptions: opts, agent: agent, log: log}
	repeats := max(opts.Repeat, 1)
	if opts.OnStart != nil {
		opts.OnStart(repeats * len(tasks))
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(opts.Jobs, 1))
	// Every task has its first episode before any has its second, so that a batch cut short is still even.
	for i := 0; i < repeats*len(tasks) && groupCtx.Err() == nil; i++ {
		group.Go(func() error { return b.run(groupCtx, tasks[i%len(tasks)], i/len(tasks)+1) })
	}
	if err := group.Wait(); err != nil || len(b.results) == repeats*len(tasks) {
		return b.results, err
	}
	return b.results, context.Cause(ctx)
}

func (o BatchOptions) agent() (Agent, error) {
	if o.Custom != nil {
		return o.Custom, nil
	}
	return ParseAgent(o.Agent)
}

func (o BatchOptions) validate() error {
	var problems []error
	if o.Out == "" {
		problems = append(problems, errors.New("name a folder for the results"))
	}
	if min(o.Jobs, o.MaxSteps, o.Repeat) < 0 {
		problems = append(problems, errors.New("the numbers of jobs, steps and repeats cannot be negative"))
	}
	return errors.Join(problems...)
}

// FindAll lists the tasks at or below the paths, each once.
func FindAll(paths []string) (tasks []string, err error) {
	if len(paths) == 0 {
		return nil, errors.New("name a task, a bundle, or a folder that holds some")
	}
	seen := map[string]bool{}
	for _, path := range paths {
		found, err := model.FindTasks(path)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("there is no task or bundle at or below %s", path)
		}
		for _, task := range found {
			if task, err = filepath.Abs(task); err != nil {
				return nil, err
			}
			if !seen[task] {
				seen[task], tasks = true, append(tasks, task)
			}
		}
	}
	return tasks, nil
}

type batch struct {
	BatchOptions
	agent Agent

	mu      sync.Mutex
	log     *resultLog
	results []Result
}

func (b *batch) run(ctx context.Context, path string, repeat int) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	result, err := b.episode(ctx, path)
	if err != nil {
		return err
	}
	result.Repeat = repeat
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.log.add(result); err != nil {
		return err
	}
	b.results = append(b.results, result)
	if b.OnResult != nil {
		b.OnResult(result)
	}
	return nil
}

func (b *batch) episode(ctx context.Context, path string) (Result, error) {
	pack, err := model.OpenTask(path)
	if err != nil {
		return Result{Task: path, Verdict: model.VerdictError, Reason: err.Error(), Agent: b.agent.Name(), Path: path}, nil
	}
	defer pack.Close()
	return Episode(ctx, EpisodeOptions{
		Pack: pack, Agent: b.agent, Provider: b.Provider, MaxSteps: b.MaxSteps, Conduct: b.Conduct,
		Runs: model.OpenRuns(filepath.Join(b.Out, model.RunsDir)),
		Progress: func(stage string) {
			if b.OnProgress != nil {
				b.mu.Lock()
				defer b.mu.Unlock()
				b.OnProgress(pack.Task.ID, stage)
			}
		},
	})
}
