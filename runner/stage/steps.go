package stage

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

var errForeign = unfitError{errors.New("this step of another tool has no translation")}

// Finish carries out the task's finish steps. It goes on after a failure that is not Unfit, since one document
// having been closed is no reason to leave another unsaved.
func (s *Stage) Finish(ctx context.Context) error {
	defer s.markFinished()
	task, _ := s.current()
	if len(task.Finish) == 0 {
		return nil
	}
	// The steps are to see what was saved just before them.
	if err := s.awaitWrites(ctx); err != nil {
		return unfitError{err}
	}
	var failures []error
	for i, step := range task.Finish {
		s.progress(step.String())
		if err := s.do(ctx, step); err != nil {
			failures = append(failures, &StepError{List: "finish", Number: i + 1, Step: step, Err: err})
			if Unfit(err) || ctx.Err() != nil {
				break
			}
		}
	}
	return errors.Join(failures...)
}

// Do carries out one step on the desktop as it stands. The step need not be the task's.
func (s *Stage) Do(ctx context.Context, step model.SetupStep) error {
	if err := s.do(ctx, step); err != nil {
		return &StepError{Step: step, Err: err}
	}
	return nil
}

// Preflight finds, without a desktop, every step that is sure to fail: its asset or its app's profile is missing.
func Preflight(pack *model.TaskPack) error {
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return err
	}
	_, err = appsOf(catalog, pack.Task)
	failures := []error{err}
	check := func(list string, steps []model.SetupStep) {
		for i, step := range steps {
			_, err := appOfStep(catalog, pack.Task, step)
			if step.Kind == model.SetupCopy {
				_, err = statAsset(pack.Files, step.From)
			}
			if err != nil && step.URL != "" {
				err = fmt.Errorf("%w; studio fetch downloads it", err)
			} else if step.Kind == model.SetupForeign {
				err = errForeign
			}
			if err != nil {
				failures = append(failures, &StepError{List: list, Number: i + 1, Step: step, Err: err})
			}
		}
	}
	check("setup", pack.Task.Setup)
	check("finish", pack.Task.Finish)
	return errors.Join(failures...)
}

func (s *Stage) do(ctx context.Context, step model.SetupStep) error {
	switch step.Kind {
	case model.SetupCopy:
		return s.copy(ctx, step)
	case model.SetupWrite:
		return s.guest.Put(ctx, step.Path, fileMode, strings.NewReader(step.Text))
	case model.SetupMkdir:
		return s.guest.Mkdir(ctx, step.Path, programMode)
	case model.SetupRemove:
		return s.guest.Remove(ctx, step.Path)
	case model.SetupOpen, model.SetupTabs:
		return s.startApp(ctx, step)
	case model.SetupLaunch:
		if step.App != "" {
			return s.startApp(ctx, step)
		}
		return s.launchCommand(ctx, step)
	case model.SetupRun:
		return s.run(ctx, step)
	case model.SetupFocus:
		return s.focus(ctx, step)
	case model.SetupClose:
		return s.close(ctx, step)
	case model.SetupKeys:
		return s.press(ctx, step.Keys)
	case model.SetupSave:
		return s.save(ctx, step)
	case model.SetupWait:
		return s.wait(ctx, step)
	case model.SetupType:
		return s.act(ctx, model.Action{Type: model.Type, Text: step.Text})
	case model.SetupClick:
		return s.act(ctx, model.Action{Type: model.Click, X: step.At.X, Y: step.At.Y})
	case model.SetupSleep:
		select {
		case <-time.After(step.Pause):
		case <-ctx.Done():
		}
		return ctx.Err()
	case model.SetupForeign:
		return errForeign
	default:
		return unfit("there is no step called %q", step.Kind)
	}
}

func (s *Stage) run(ctx context.Context, step model.SetupStep) error {
	end, err := s.guest.Run(ctx, vmctl.Command{Line: step.Command, Timeout: step.Timeout})
	if err != nil {
		return err
	}
	if err = commandError(end); err != nil && end.Limit != "" {
		return fmt.Errorf("%w; give the step a longer timeout, or use launch: for a program that stays", err)
	}
	return err
}
