package stage

import (
	"errors"
	"fmt"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// StepError names the setup or finish step that failed.
type StepError struct {
	List   string // "setup" or "finish"; empty for a step that was tried alone
	Number int    // from 1
	Step   model.SetupStep
	Err    error
}

func (e *StepError) Error() string {
	if e.List == "" {
		return fmt.Sprintf("%s: %v", e.Step, e.Err)
	}
	return fmt.Sprintf("%s step %d (%s): %v", e.List, e.Number, e.Step, e.Err)
}

func (e *StepError) Unwrap() error { return e.Err }

// unfitError marks a fault of the task or of the machine, such as a missing asset or program.
type unfitError struct{ error }

func (e unfitError) Unwrap() error { return e.error }

func unfit(format string, args ...any) error { return unfitError{fmt.Errorf(format, args...)} }

// Unfit reports whether a step failed because of the task or the machine. Any other failure may come from how an
// agent left the desktop, such as a document that it has closed.
func Unfit(err error) bool {
	return errors.As(err, new(unfitError)) || errors.Is(err, vmctl.ErrLost)
}

const (
	codeNotFound = 127 // the shell's exit status for a program that is not there
	outputTail   = 400 // bytes of a failed command's output that an error shows
)

// commandError says how a command failed, if it did.
func commandError(end model.Reading) error {
	output := strings.TrimSpace(string(end.Stderr))
	if output == "" {
		output = strings.TrimSpace(string(end.Stdout))
	}
	if len(output) > outputTail {
		output = "…" + output[len(output)-outputTail:]
	}
	if output != "" {
		output = fmt.Sprintf(": %q", strings.ToValidUTF8(output, ""))
	}
	switch {
	case end.Limit != "":
		return fmt.Errorf("the command broke a limit (%s)%s", end.Limit, output)
	case end.Code == codeNotFound:
		return unfit("the command exited with status %d, so a program is missing%s", end.Code, output)
	case end.Code != 0:
		return fmt.Errorf("the command exited with status %d%s", end.Code, output)
	default:
		return nil
	}
}
