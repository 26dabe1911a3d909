// Package devtools asks the Chrome or Chromium inside a guest about its tabs. It speaks from the guest's own shell to
// the guest's loopback, so it needs no port on the host and nothing installed. It may import model and vmctl.
package devtools

import (
	"context"
	_ "embed" // for the scripts
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"deskstudio/vmctl"
)

// Unavailable is why a browser gave no answer, on a desktop that is itself in order.
type Unavailable string

func (u Unavailable) Error() string { return string(u) }

// ErrNoBrowser is Unavailable where nothing listens for DevTools.
const ErrNoBrowser = Unavailable("no browser is open with DevTools on")

const (
	usualPort = "9222"
	patience  = 30 * time.Second
)

//go:embed exchange.sh
var exchangeScript string

// Browser is the browser in a guest.
type Browser struct {
	guest vmctl.Commands
	port  string
}

var portFlag = regexp.MustCompile(`--remote-debugging-port=([1-9]\d{0,4})\b`)

// Find looks for the port on which the guest's browser listens.
func Find(ctx context.Context, guest vmctl.Commands) (*Browser, error) {
	processes, err := guest.Processes(ctx)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	for _, p := range processes {
		// Chrome rewrites its arguments as one.
		if found := portFlag.FindStringSubmatch(strings.Join(p.Args, " ")); found != nil {
			return &Browser{guest, found[1]}, nil
		}
	}
	return &Browser{guest, usualPort}, nil
}

// exchange gets a path, or with a message sends that over the path's WebSocket, and decodes the answer.
func (b *Browser) exchange(ctx context.Context, path, message string, timeout time.Duration, answer any) error {
	const refused = 3
	end, err := b.guest.Run(ctx, vmctl.Command{Line: exchangeScript, Args: []string{b.port, path, message}, Timeout: timeout})
	switch {
	case err != nil:
		return err
	case end.Limit == "time":
		return Unavailable("the browser does not answer; a page may be busy, or showing a dialog")
	case end.Limit != "":
		return Unavailable("the browser's answer is too large")
	case end.Code == refused:
		return ErrNoBrowser
	case json.Unmarshal(end.Stdout, answer) != nil:
		return Unavailable(fmt.Sprintf("the browser's answer cannot be read: %.100q", end.Stdout))
	}
	return nil
}

// evaluate gives the value of an expression in a tab.
func (b *Browser) evaluate(ctx context.Context, tab target, expression string, timeout time.Duration) (string, error) {
	message, err := json.Marshal(map[string]any{
		"id": 1, "method": "Runtime.evaluate", "params": map[string]any{"expression": expression, "returnByValue": true},
	})
	if err != nil {
		return "", err
	}
	var answer struct {
		Result struct{ Result struct{ Value *string } }
	}
	if err := b.exchange(ctx, "/devtools/page/"+url.PathEscape(tab.ID), string(message), timeout, &answer); err != nil {
		return "", err
	}
	if answer.Result.Result.Value == nil {
		return "", Unavailable("the page cannot be read")
	}
	return *answer.Result.Result.Value, nil
}
