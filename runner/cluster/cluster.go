// Package cluster plays a batch's episodes on many machines, through Temporal. Bundles, orders and results lie in
// the batch's folder, which every machine sees at the same path; the workflow history holds only that path and ids.
// It may import model, vmctl and runner.
package cluster

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/agents"
)

// Server says where Temporal is. TEMPORAL_API_KEY, if set, is sent over TLS.
type Server struct {
	Address, Namespace, Queue string
}

func (s Server) dial(ctx context.Context) (client.Client, error) {
	options := client.Options{
		HostPort: s.Address, Namespace: s.Namespace,
		Logger: log.NewStructuredLogger(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))),
	}
	if key := os.Getenv("TEMPORAL_API_KEY"); key != "" {
		options.Credentials = client.NewAPIKeyStaticCredentials(key)
		options.ConnectionOptions.TLS = &tls.Config{MinVersion: tls.VersionTLS12}
	}
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, fmt.Errorf("connecting to Temporal at %s: %w", s.Address, err)
	}
	return c, nil
}

// Order is how a batch's episodes are played, in the words of the command line.
type Order struct {
	agents.Spec
	Desktop  string `json:"desktop"` // a name in the worker's own settings
	MaxSteps int    `json:"max_steps,omitempty"`
}

// ticket is the input of one episode's workflow.
type ticket struct {
	Dir    string
	Key    string
	Repeat int
}

func (t ticket) file(name string) string { return filepath.Join(t.Dir, "cluster", name) }
func (t ticket) bundle() string          { return t.file(t.Key + model.BundleSuffix) }
func (t ticket) order() string           { return t.file(t.Key + ".order.json") }
func (t ticket) id() string              { return runner.Job{Key: t.Key, Repeat: t.Repeat}.ID() }
func (t ticket) outcome() string         { return t.file(t.id() + ".result.json") }

// outcome is what a worker leaves for the batch.
type outcome struct {
	Lost   int           `json:"lost"` // earlier attempts, whose workers went away
	Result runner.Result `json:"result"`
}

const (
	workflowName = "DeskStudioEpisode"
	activityName = "DeskStudioPlay"
	// A worker that has been silent for this long is lost, and another takes its episode from the start.
	silence     = 30 * time.Second
	maxLosses   = 5
	longestPlay = 24 * time.Hour
)

func episodeWorkflow(ctx workflow.Context, t ticket) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: longestPlay, HeartbeatTimeout: silence,
		RetryPolicy: &temporal.RetryPolicy{MaximumAttempts: maxLosses},
	})
	return workflow.ExecuteActivity(ctx, activityName, t).Get(ctx, nil)
}
