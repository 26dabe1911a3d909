package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl"
)

// Worker plays episodes for any batch on its queue.
type Worker struct {
	Server
	Jobs int // episodes at once; zero means one
	// Shared, if set, is the only folder below which batches are accepted. Whoever can write an order there can have
	// an exec: agent run here, so without it those are refused.
	Shared string
	// Desktop gives this machine's desktop of that name.
	Desktop func(name string) (vmctl.Provider, error)
	// OnResult, which may be nil, is told of each episode, from any goroutine.
	OnResult func(runner.Result)
}

// Serve works until the context ends. The episodes then in progress go to other workers.
func (w Worker) Serve(ctx context.Context) error {
	c, err := w.dial(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	failed := make(chan error, 1)
	poller := worker.New(c, w.Queue, worker.Options{
		MaxConcurrentActivityExecutionSize: max(w.Jobs, 1), DisableEagerActivities: true,
		MaxHeartbeatThrottleInterval: silence / 6, BackgroundActivityContext: ctx, WorkerStopTimeout: silence,
		OnFatalError: func(err error) { failed <- err },
	})
	poller.RegisterWorkflowWithOptions(episodeWorkflow, workflow.RegisterOptions{Name: workflowName})
	poller.RegisterActivityWithOptions(w.play, activity.RegisterOptions{Name: activityName})
	if err := poller.Start(); err != nil {
		return err
	}
	defer poller.Stop()
	select {
	case <-ctx.Done():
		return nil
	case err := <-failed:
		return err
	}
}

func (w Worker) play(ctx context.Context, t ticket) error {
	opts, err := w.accept(t)
	if err != nil {
		return temporal.NewNonRetryableApplicationError(runner.Redact(err.Error()), "refused", nil)
	}
	defer opts.Pack.Close()
	// An earlier worker may have been lost between leaving its result and saying so.
	if _, err := os.Stat(t.outcome()); err == nil {
		return nil
	}
	beating, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for beating.Err() == nil {
			activity.RecordHeartbeat(beating)
			select {
			case <-beating.Done():
			case <-time.After(time.Second):
			}
		}
	}()
	result, err := runner.Episode(ctx, opts)
	if err != nil {
		return errors.New("the worker was stopped")
	}
	if w.OnResult != nil {
		w.OnResult(result)
	}
	data, err := json.Marshal(outcome{Lost: int(activity.GetInfo(ctx).Attempt) - 1, Result: result})
	if err != nil {
		return err
	}
	return model.WriteFileAtomic(t.outcome(), data)
}

func (w Worker) accept(t ticket) (opts runner.EpisodeOptions, err error) {
	if err := model.CheckName(t.Key); err != nil {
		return opts, err
	}
	if w.Shared != "" && !within(t.Dir, w.Shared) {
		return opts, fmt.Errorf("%s is not below the worker's --shared folder", t.Dir)
	}
	var order Order
	if err := readJSON(t.order(), &order); err != nil {
		return opts, fmt.Errorf("the worker does not see the batch's folder at the same path: %w", err)
	}
	if w.Shared == "" && strings.HasPrefix(order.Agent, "exec:") {
		return opts, errors.New("a worker runs exec: agents only if it was started with --shared")
	}
	if opts.Agent, opts.Conduct, err = order.Resolve(); err != nil {
		return opts, err
	}
	if opts.Provider, err = w.Desktop(order.Desktop); err != nil {
		return opts, err
	}
	opts.MaxSteps, opts.Runs = order.MaxSteps, model.OpenRuns(filepath.Join(t.Dir, model.RunsDir))
	opts.Pack, err = model.OpenTask(t.bundle())
	return opts, err
}

func within(dir, top string) bool {
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		path, _ = filepath.EvalSymlinks(path) // empty on failure, which is within nothing
		return path
	}
	dir, top = resolve(dir), resolve(top)
	rel, err := filepath.Rel(top, dir)
	return err == nil && dir != "" && filepath.IsLocal(rel)
}
