package stage

import (
	"cmp"
	"context"
	"os"
	"time"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/vmctl"
)

const waitDeadline = time.Minute

// wait returns when the step's expression holds on the desktop.
func (s *Stage) wait(ctx context.Context, step model.SetupStep) error {
	task, _ := s.current()
	// The step may not be the task's yet, so what it reads is worked out from the step itself.
	alone := *task
	alone.Setup, alone.Finish, alone.Phases, alone.Checks = []model.SetupStep{step}, nil, nil, nil
	program, _ := evaldsl.Compile(&alone)
	needs := program.Needs()
	extent := widen(s.Extent(), needs.Paths)
	evidence, err := s.pastEvidence(needs)
	if err != nil {
		return unfitError{err}
	}
	scratch, err := os.MkdirTemp("", "studio-wait-")
	if err != nil {
		return unfitError{err}
	}
	defer os.RemoveAll(scratch)
	store := model.OpenStore(scratch)

	wait := vmctl.Wait{For: "the expression to hold", Deadline: cmp.Or(step.Timeout, waitDeadline), Hint: "it may need a longer timeout"}
	return wait.Until(ctx, func(ctx context.Context) (bool, error) {
		now, err := s.snapshot(ctx, store, extent)
		if err != nil {
			return false, unfitError{err}
		}
		evidence.State, evidence.Prober = now, s.Prober(now)
		holds, err := program.Holds(ctx, step.Expr, evidence)
		if err != nil {
			return false, unfitError{err}
		}
		return holds, nil
	})
}

// pastEvidence holds the earlier states that an expression reads, as far as there are any.
func (s *Stage) pastEvidence(needs evaldsl.Needs) (evidence evaldsl.Evidence, err error) {
	s.mu.Lock()
	if s.start != nil {
		evidence.Before = s.start
	}
	s.mu.Unlock()
	if needs.Reference {
		evidence.Reference, err = ReferenceState(s.pack)
	}
	return evidence, err
}
