package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"deskstudio/model"
	"deskstudio/runner"
)

// Dispatcher hands a batch's episodes to workers. It is a runner.Elsewhere.
type Dispatcher struct {
	client client.Client
	queue  string
	dir    string
	order  Order

	posted sync.Map // a func() error that writes the bundle and the order once, by the job's key
}

// Dispatch connects to the server, for a batch whose folder is dir.
func Dispatch(ctx context.Context, server Server, dir string, order Order) (*Dispatcher, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// A key in an exec: command becomes the name of its variable, which the worker's shell fills in from its own.
	order.Agent = runner.Redact(order.Agent)
	c, err := server.dial(ctx)
	return &Dispatcher{client: c, queue: server.Queue, dir: dir, order: order}, err
}

// Close ends the connection.
func (d *Dispatcher) Close() { d.client.Close() }

func (d *Dispatcher) ticket(job runner.Job) ticket {
	return ticket{Dir: d.dir, Key: job.Key, Repeat: job.Repeat}
}

// Play starts the job's workflow, or joins the one that an earlier command left running.
func (d *Dispatcher) Play(ctx context.Context, job runner.Job) ([]runner.Result, error) {
	t := d.ticket(job)
	if results, err := d.collect(t); !errors.Is(err, fs.ErrNotExist) {
		return results, err
	}
	unplayed := func(why error) []runner.Result {
		return []runner.Result{{
			Task: job.Path, Agent: d.order.Agent, Verdict: model.VerdictError, Reason: why.Error(), Unstarted: true, Unfit: true,
		}}
	}
	post, _ := d.posted.LoadOrStore(job.Key, sync.OnceValue(func() error { return d.post(t, job.Path) }))
	if err := post.(func() error)(); err != nil {
		return unplayed(err), nil
	}
	run, err := d.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{
		ID: fmt.Sprintf("%.12s-%s", model.HashOf([]byte(d.dir)), t.id()), TaskQueue: d.queue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
	}, workflowName, t)
	if err != nil {
		return nil, err
	}
	err = run.Get(ctx, nil)
	if ctx.Err() != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		_ = d.client.TerminateWorkflow(ctx, run.GetID(), run.GetRunID(), "the batch was stopped") // it may have just ended
		return nil, err
	}
	results, readErr := d.collect(t)
	if errors.Is(readErr, fs.ErrNotExist) && errors.As(err, new(*temporal.WorkflowExecutionError)) {
		return unplayed(fmt.Errorf("no worker finished the episode: %w", errors.Unwrap(err))), nil
	} else if readErr != nil {
		return nil, errors.Join(err, readErr)
	}
	return results, nil
}

func (d *Dispatcher) post(t ticket, task string) error {
	pack, err := model.OpenTask(task)
	if err != nil {
		return err
	}
	defer pack.Close()
	var bundle bytes.Buffer
	order, err := json.Marshal(d.order)
	if err = errors.Join(err, runner.WriteBundle(&bundle, pack), os.MkdirAll(t.file(""), 0o755)); err != nil {
		return err
	}
	return errors.Join(model.WriteFileAtomic(t.bundle(), bundle.Bytes()), model.WriteFileAtomic(t.order(), order))
}

func (d *Dispatcher) collect(t ticket) ([]runner.Result, error) {
	var o outcome
	if err := readJSON(t.outcome(), &o); err != nil {
		return nil, err
	}
	lost := runner.Result{Task: o.Result.Task, Agent: o.Result.Agent, Verdict: model.VerdictError, Reason: "the worker was lost"}
	return append(slices.Repeat([]runner.Result{lost}, min(max(o.Lost, 0), maxLosses)), o.Result), nil
}

// Stored drops the worker's copy of a result.
func (d *Dispatcher) Stored(job runner.Job) error {
	if err := os.Remove(d.ticket(job).outcome()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
