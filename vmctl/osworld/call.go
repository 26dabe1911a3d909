package osworld

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"deskstudio/vmctl/guest/wire"
)

const (
	// maxInline is the longest request that goes on the agent's command line, of which Windows allows 32 KiB.
	maxInline = 16 << 10
	partSize  = 4 << 20
	// maxCall bounds a call that has no limit of its own.
	maxCall = 15 * time.Minute
)

// args are the arguments of one of the agent's functions.
type args map[string]any

// call is one piece of work in the guest. It is done once, however often it is sent.
type call struct {
	g       *Guest
	id      string
	request string
}

func (g *Guest) newCall() *call {
	return &call{g: g, id: "c" + strconv.FormatUint(g.lastCall.Add(1), 10)}
}

func (g *Guest) command(arguments ...string) []string { return slices.Concat(g.python, arguments) }

// ask calls one of the agent's functions, such as "files.mkdir", and decodes what it returns into value, if that is not nil.
func (g *Guest) ask(ctx context.Context, op string, a args, value any) error {
	c := g.newCall()
	defer c.finish()
	return c.do(ctx, op, a, value)
}

func (c *call) do(ctx context.Context, op string, a args, value any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, maxCall, fmt.Errorf("the guest did not finish %s in %s", op, maxCall))
	defer cancel()
	if err := c.prepare(ctx, op, a, false); err != nil {
		return err
	}
	return c.await(ctx, value)
}

func (c *call) file(name string) string { return c.g.machine.inFolder(c.id, name) }

// attach uploads content for the call, in numbered parts, and gives their number.
func (c *call) attach(ctx context.Context, content io.Reader) (parts int, err error) {
	for ; ; parts++ {
		part, err := io.ReadAll(io.LimitReader(content, partSize))
		if err != nil || len(part) == 0 {
			return parts, err
		}
		if err := c.g.server.upload(ctx, c.file(strconv.Itoa(parts)), part); err != nil {
			return parts, err
		}
	}
}

// prepare sets the request. A detached one is answered at once the first time that it is sent.
func (c *call) prepare(ctx context.Context, op string, a args, detach bool) error {
	c.g.mu.Lock()
	forget := append([]string{}, c.g.finished...)
	c.g.finished = nil
	c.g.mu.Unlock()
	request, err := json.Marshal(args{"op": op, "args": a, "detach": detach, "forget": forget})
	if err != nil {
		return err
	}
	if len(request) <= maxInline {
		c.request = base64.StdEncoding.EncodeToString(request)
		return nil
	}
	c.request = "uploaded"
	return c.g.server.upload(ctx, c.file("request"), request)
}

type answer struct {
	Pending bool
	Fault   *wire.Fault
	Value   json.RawMessage
}

func (c *call) send(ctx context.Context, request string) (answer, error) {
	var a answer
	out, err := c.g.server.execute(ctx, c.g.command(c.g.machine.inFolder("main.py"), c.id, request))
	if _, refused := errors.AsType[*refusedError](err); refused {
		c.g.server.end(fmt.Errorf("the studio's agent no longer runs in it, as after a restart or on a full disk (%w)", err))
		return a, c.g.Err()
	}
	if err == nil && request != "cancel" && json.Unmarshal([]byte(out), &a) != nil {
		err = fmt.Errorf("the guest answered %q, which is not a call's result", clip(out))
	}
	return a, err
}

// await sends the request until it is answered. If the context ends first, so does the work.
func (c *call) await(ctx context.Context, value any) error {
	for {
		a, err := c.send(ctx, c.request)
		switch {
		case err != nil && ctx.Err() != nil:
			c.cancel()
			return err
		case err != nil:
			return err
		case a.Fault != nil:
			return bounded(a.Fault)
		case a.Pending:
			c.g.server.pause(ctx, 10*time.Millisecond)
		case value == nil:
			return nil
		case json.Unmarshal(a.Value, value) != nil:
			return fmt.Errorf("the guest answered %q, which is not what was asked for", clip(string(a.Value)))
		default:
			return nil
		}
	}
}

// cancel leaves the call's folder, as the sign to its worker and to any copy of the request that is still on its way.
func (c *call) cancel() {
	cancelled := *c
	c.id = ""
	go cancelled.send(c.g.server.life, "cancel") //nolint:errcheck // it fails only when the guest is lost
}

func (c *call) finish() {
	c.g.mu.Lock()
	defer c.g.mu.Unlock()
	if c.id != "" {
		c.g.finished = append(c.g.finished, c.id)
	}
}

func bounded(fault *wire.Fault) error {
	fault.Message = clip(fault.Message)
	return fault
}
