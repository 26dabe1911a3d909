package vmctl

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"syscall"
)

// WithoutAddress reduces a network error to its cause. Errors reach results and logs, where no address may stand.
func WithoutAddress(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return errors.New("the host's name was not found")
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the other end hung up")
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return errors.New("no answer in time")
	default:
		return errors.New("the connection failed")
	}
}
