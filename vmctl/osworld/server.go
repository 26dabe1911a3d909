package osworld

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"deskstudio/vmctl"
)

const (
	heartbeat    = 2 * time.Second
	probeTimeout = 10 * time.Second
	retryPause   = 200 * time.Millisecond
	// maxAttempt bounds one exchange. The agent answers within 20 s, and files move in parts of a few megabytes.
	maxAttempt = 90 * time.Second
)

// server is the connection to a guest server.
type server struct {
	client   *http.Client
	patience time.Duration
	life     context.Context
	cancel   context.CancelCauseFunc
	lastSeen atomic.Pointer[time.Time]
}

func newServer(dial func(context.Context) (net.Conn, error), patience time.Duration) *server {
	s := &server{patience: patience, client: &http.Client{
		Transport: &http.Transport{
			DialContext:            func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) },
			DisableKeepAlives:      true, // the server closes each connection anyway
			DisableCompression:     true,
			MaxResponseHeaderBytes: 64 << 10,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	s.life, s.cancel = context.WithCancelCause(context.Background())
	s.seen()
	return s
}

func (s *server) end(reason error) { s.cancel(fmt.Errorf("%w: %w", vmctl.ErrLost, reason)) }

func (s *server) seen() { s.lastSeen.Store(new(time.Now())) }

// request is one exchange. It may be sent more than once.
type request struct {
	path        string
	contentType string
	body        string // a GET when empty
	limit       int64  // on the answer
}

// refusedError is an answer that says no, which asking again would not change.
type refusedError struct{ reason string }

func (e *refusedError) Error() string { return "the guest server answered: " + e.reason }

func (s *server) attempt(ctx context.Context, r request, timeout time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	method := http.MethodGet
	if r.body != "" {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, "http://localhost"+r.path, strings.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", r.contentType)
	response, err := s.client.Do(req)
	if err != nil {
		return nil, vmctl.WithoutAddress(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, r.limit+1))
	switch {
	case err != nil:
		return nil, vmctl.WithoutAddress(err)
	case response.StatusCode > http.StatusNotImplemented: // from a proxy in front of it
		return nil, fmt.Errorf("status %d", response.StatusCode)
	case response.StatusCode != http.StatusOK:
		return nil, &refusedError{fmt.Sprintf("status %d to %s: %s", response.StatusCode, r.path, reasonIn(body))}
	case int64(len(body)) > r.limit:
		return nil, &refusedError{fmt.Sprintf("more than the limit of %d bytes", r.limit)}
	}
	s.seen()
	return body, nil
}

// do repeats a request until it is answered or the guest is lost.
func (s *server) do(ctx context.Context, r request) ([]byte, error) {
	var failingSince time.Time
	for {
		if err := s.ended(ctx); err != nil {
			return nil, err
		}
		body, err := s.attempt(ctx, r, maxAttempt)
		if _, refused := errors.AsType[*refusedError](err); err == nil || refused {
			return body, err
		}
		if failingSince.IsZero() {
			failingSince = time.Now()
		} else if ctx.Err() == nil && time.Since(failingSince) > s.patience {
			s.giveUp(err)
		}
		s.pause(ctx, retryPause)
	}
}

func (s *server) ended(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return context.Cause(s.life)
}

func (s *server) pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-s.life.Done():
	case <-time.After(d):
	}
}

func (s *server) giveUp(cause error) {
	s.end(fmt.Errorf("its guest server has not answered for %s (%w)", s.patience, cause))
}

var platformRequest = request{path: "/platform", limit: 64 << 10}

func (s *server) awaitPlatform(ctx context.Context) (string, error) {
	last := errors.New("no answer")
	for ctx.Err() == nil {
		body, err := s.attempt(ctx, platformRequest, probeTimeout)
		system := strings.TrimSpace(string(body))
		if _, refused := errors.AsType[*refusedError](err); refused || err == nil && !slices.Contains([]string{linux, windows, darwin}, system) {
			return "", errors.New("what answers at the guest server's address is not OSWorld's guest server")
		}
		if err == nil {
			return system, nil
		}
		if ctx.Err() == nil {
			last = err
		}
		s.pause(ctx, retryPause)
	}
	return "", fmt.Errorf("%w (%w)", context.Cause(ctx), last)
}

// watch notices a server that has gone while nothing is asked of it.
func (s *server) watch() {
	for s.pause(s.life, min(heartbeat, s.patience)); s.life.Err() == nil; s.pause(s.life, min(heartbeat, s.patience)) {
		if time.Since(*s.lastSeen.Load()) < min(heartbeat, s.patience) {
			continue
		}
		if _, err := s.attempt(s.life, platformRequest, probeTimeout); err != nil && time.Since(*s.lastSeen.Load()) > s.patience {
			s.giveUp(err)
		}
	}
}
