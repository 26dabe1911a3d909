package suite

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest"
	"deskstudio/vmctl/guest/server"
)

// JudgeThisGuest judges the machine that it runs on, and runs the task's commands there. It is for the inside of
// another runner's guest, and so refuses any machine whose home is not a guest's.
func JudgeThisGuest(ctx context.Context, bundle string) (model.Judgement, error) {
	if home, _ := os.UserHomeDir(); home != model.Home {
		return model.Judgement{}, fmt.Errorf("this runs a task's commands, and only inside a guest, whose home is %s", model.Home)
	}
	pack, err := model.OpenTask(bundle)
	if err != nil {
		return model.Judgement{}, err
	}
	defer pack.Close()
	state, err := model.OpenFolderState("/")
	if err != nil {
		return model.Judgement{}, err
	}
	defer state.Close()
	near, far := net.Pipe()
	go func() { _ = server.Serve(ctx, far, nil) }() // a failure reaches the client
	client, err := guest.Connect(ctx, near)
	if err != nil {
		return model.Judgement{}, err
	}
	defer client.Close()

	var evidence evaldsl.Evidence
	if reference, err := pack.Reference(); err == nil {
		if evidence, err = runner.RunEvidence(pack, pack.Runs, reference, nil); err != nil {
			return model.Judgement{}, err
		}
	} else if !errors.Is(err, model.ErrNoReference) {
		return model.Judgement{}, err
	}
	// The private files have been put in place already.
	task := pack.Task.Clone()
	task.Private = nil
	program, _ := evaldsl.Compile(task) // a check that does not compile is judged as an error
	return program.Judge(ctx, evaldsl.Evidence{
		State: state, Before: evidence.Before, Reference: evidence.Reference, Prober: hereProber{client, state},
	}), nil
}

// hereProber runs commands on this machine, for the state that is this machine.
type hereProber struct {
	commands vmctl.Commands
	here     model.State
}

func (p hereProber) Take(ctx context.Context, state model.State, key model.ReadingKey) (model.Reading, error) {
	if state != p.here || (key.Kind != model.ReadingRun && key.Kind != model.ReadingLive) {
		return model.Reading{}, model.ErrOutsideExtent
	}
	return p.commands.Run(ctx, vmctl.Command{Line: key.Arg})
}
