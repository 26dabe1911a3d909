package main

import (
	"sync"

	"github.com/spf13/cobra"

	"deskstudio/runner"
	"deskstudio/runner/cluster"
	"deskstudio/workspace"
)

func init() { commands = append(commands, workerCommand) }

func temporalFlags(cmd *cobra.Command, address string) *cluster.Server {
	server := &cluster.Server{}
	cmd.Flags().StringVar(&server.Address, "temporal", address, "the `ADDRESS` of a Temporal server, whose workers play the episodes")
	cmd.Flags().StringVar(&server.Namespace, "namespace", "default", "Temporal's namespace")
	cmd.Flags().StringVar(&server.Queue, "queue", "deskstudio", "Temporal's task queue")
	return server
}

func workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Play episodes for studio run --temporal",
		Long: "Play episodes for studio run --temporal, with this machine's desktops and keys, until Ctrl-C.\n" +
			"The worker must see each batch's --out folder at the same path.",
		Args: cobra.NoArgs,
	}
	worker, server := cluster.Worker{Desktop: workspace.Desktop}, temporalFlags(cmd, "localhost:7233")
	cmd.Flags().IntVar(&worker.Jobs, "jobs", 1, "how many episodes run at once")
	cmd.Flags().StringVar(&worker.Shared, "shared", "", "accept only batches below this `FOLDER`, and run their exec: agents")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var printing sync.Mutex
		worker.Server, worker.OnResult = *server, func(r runner.Result) {
			printing.Lock()
			defer printing.Unlock()
			printResult(r)
		}
		return worker.Serve(cmd.Context())
	}
	return cmd
}
