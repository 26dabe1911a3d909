package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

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
	// Variant is whatever else tells this agent from another of its name.
	Variant string
	// Elsewhere, if set, plays the episodes, and Jobs does not count.
	Elsewhere Elsewhere

	// The callbacks may be nil. Calls of them never overlap.
	OnStart    func(episodes int)
	OnProgress func(task, stage string)
	// OnDesktop is given an episode's screen when the agent begins, and nil when the episode is over.
	OnDesktop func(job Job, task string, screen vmctl.Screen)
	OnResult  func(Result) // once the result is on disk
}

// RunBatch runs each task's episodes, adds their results to Out's ResultsFile as they end, and gives them in that
// order. An episode that Out has a result for, of the same task, agent and rules, is not run again, and comes first.
// A task that cannot be run gets an error verdict, and the batch goes on. When the context ends, the episodes in
// progress are dropped, and the results so far come with its error.
func RunBatch(ctx context.Context, opts BatchOptions) ([]Result, error) {
	agent, agentErr := opts.agent()
	tasks, tasksErr := FindAll(opts.Paths)
	if err := errors.Join(opts.validate(), agentErr, tasksErr); err != nil {
		return nil, err
	}
	earlier, release, err := takeResults(opts.Out)
	if err != nil {
		return nil, err
	}
	defer release()
	b := &batch{BatchOptions: opts, agent: agent, pace: opts.pace()}
	jobs, err := b.resume(b.jobs(ctx, tasks), earlier)
	if err != nil {
		return nil, err
	}
	all := len(b.results) + len(jobs)
	b.tell(func() { b.OnStart(all) }, b.OnStart != nil)
	for _, result := range b.results {
		b.tell(func() { b.OnResult(result) }, b.OnResult != nil)
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(b.underWay)
	for _, job := range jobs {
		if groupCtx.Err() == nil {
			place := b.seats.ask()
			group.Go(func() error { return b.run(groupCtx, job, place) })
		}
	}
	if err := group.Wait(); err != nil || len(b.results) == all && ctx.Err() == nil {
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
	pace
	callbacks
	agent   Agent
	results []Result // under callbacks' lock
}

// jobs gives every task its first episode before any has its second, so that a batch cut short is still even.
func (b *batch) jobs(ctx context.Context, tasks []string) (jobs []Job) {
	copies := map[string]int{}
	for _, path := range tasks {
		if ctx.Err() != nil {
			return nil
		}
		// A task and its own bundle have one key, and each gets its own episodes.
		key := b.key(path)
		if copies[key]++; copies[key] > 1 {
			key = fmt.Sprintf("%s.%d", key, copies[key])
		}
		jobs = append(jobs, Job{Path: path, Key: key, Repeat: 1})
	}
	for repeat := 2; repeat <= b.Repeat; repeat++ {
		for _, job := range jobs[:len(tasks)] {
			job.Repeat = repeat
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// resume takes over the earlier results of these jobs, and gives the jobs that are left. An error that the agent
// cannot have caused is tried again, and becomes an attempt.
func (b *batch) resume(jobs []Job, earlier []Result) ([]Job, error) {
	open := make(map[string]bool, len(jobs))
	for _, job := range jobs {
		open[job.ID()] = true
	}
	var kept, retried []Result
	for _, result := range earlier {
		id := Job{Key: result.Key, Repeat: result.Repeat}.ID()
		if open[id] && result.Unstarted {
			retried = append(retried, result)
			continue
		}
		if kept = append(kept, result); open[id] {
			open[id], b.results = false, append(b.results, result)
		}
	}
	jobs = slices.DeleteFunc(jobs, func(job Job) bool { return !open[job.ID()] })
	if len(retried) == 0 {
		return jobs, nil
	}
	if err := appendResults(b.Out, AttemptsFile, retried...); err != nil {
		return nil, err
	}
	return jobs, replaceResults(b.Out, ResultsFile, kept)
}

func (b *batch) run(ctx context.Context, job Job, place *seat) error {
	defer place.leave()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	result, err := b.play(ctx, job, place)
	if err != nil {
		return err
	}
	// The result is kept whatever becomes of its copy for other tools.
	theirsErr := writeTheirs(b.Out, result)
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := AddResult(b.Out, result); err != nil {
		return err
	}
	b.results = append(b.results, result)
	if b.OnResult != nil {
		b.OnResult(result)
	}
	if b.Elsewhere != nil {
		err = b.Elsewhere.Stored(job)
	}
	return errors.Join(err, theirsErr)
}
