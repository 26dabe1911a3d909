// Package fault says why an expression has no value, and which verdict follows from that.
// It imports model only.
package fault

import (
	"context"
	"errors"
	"fmt"

	"deskstudio/model"
)

// Fault is why an expression has no value. Its verdict is fail or error.
type Fault struct {
	Verdict model.Verdict
	Reason  string
	Cause   error
}

func (f *Fault) Error() string { return f.Reason }
func (f *Fault) Unwrap() error { return f.Cause }

// Absent is the error for something that is not there. It is the only kind that ?. and ?? catch.
func Absent(format string, args ...any) error {
	return absent(fmt.Sprintf(format, args...))
}

type absent string

func (a absent) Error() string      { return string(a) }
func (absent) Is(target error) bool { return target == model.ErrAbsent }

// IsAbsent reports whether err says that something is not there.
func IsAbsent(err error) bool { return errors.Is(err, model.ErrAbsent) }

// Undecided marks an error that says nothing about the desktop, such as a program that is not installed.
// Its verdict is error wherever it happens.
func Undecided(err error) error { return undecided{err} }

type undecided struct{ error }

// Is hides what the cause would claim, so that a missing program is never taken for an absence.
func (u undecided) Is(target error) bool {
	return target != model.ErrAbsent && errors.Is(u.error, target)
}

// IsUndecided reports whether err leaves the verdict open.
func IsUndecided(err error) bool {
	return errors.As(err, new(undecided)) || errors.Is(err, model.ErrOutsideExtent) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}
