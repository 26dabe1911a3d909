// Package osworld is guest access through OSWorld's HTTP guest server, which the images of OSWorld and DeskCraft run.
//
// That server's own calls lose bytes, expand variables in paths and end after two minutes. So it is used only to
// move files and to start a small Python agent (the folder agent), to which all of a user's text goes as JSON.
// No error names the server's address. It may import model and vmctl.
package osworld

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"deskstudio/vmctl"
)

// Port is where the guest server listens.
const Port = 5000

//go:embed agent/*.py
var agent embed.FS

// Options are rarely needed.
type Options struct {
	// Helper is a build of the studio that runs in a Linux guest. By default one is looked for beside the studio.
	Helper string
	// Patience is how long the server may be out of reach before the guest is lost. Zero means two minutes.
	Patience time.Duration
}

// Guest is a vmctl.Guest. It trusts nothing that the server says, and a call outlasts a dropped connection.
type Guest struct {
	server  *server
	machine machine
	python  []string
	helper  helper
	hashes  hashCache

	lastCall atomic.Uint64
	mu       sync.Mutex
	finished []string // calls whose folders the next call removes
}

var (
	_ vmctl.Guest        = (*Guest)(nil)
	_ vmctl.PressBarrier = (*Guest)(nil)
)

// Connect waits, until the context ends, for the guest server that dial reaches. The context does not bound the guest's life.
func Connect(ctx context.Context, dial func(context.Context) (net.Conn, error), opts Options) (*Guest, error) {
	g := &Guest{server: newServer(dial, cmp.Or(opts.Patience, 2*time.Minute))}
	g.helper = helper{source: opts.Helper, turn: semaphore.NewWeighted(1)}
	if err := g.greet(ctx); err != nil {
		g.server.end(err)
		return nil, err
	}
	go g.server.watch()
	return g, nil
}

func (g *Guest) greet(ctx context.Context) (err error) {
	if g.machine.system, err = g.server.awaitPlatform(ctx); err != nil {
		return err
	}
	if err := g.findPython(ctx); err != nil {
		return err
	}
	files, err := fs.ReadDir(agent, "agent")
	for _, file := range files {
		source, _ := agent.ReadFile("agent/" + file.Name())
		err = cmp.Or(err, g.server.upload(ctx, g.machine.inFolder(file.Name()), source))
	}
	return err
}

func (g *Guest) findPython(ctx context.Context) error {
	hello, _ := agent.ReadFile("agent/hello.py")
	candidates := [][]string{{"python3", "-S"}, {"python", "-S"}} // -S saves time; only Windows needs installed packages
	if g.machine.system == windows {
		candidates = [][]string{{"python"}, {"py"}}
	}
	var reasons []string
	for _, python := range candidates {
		g.python = python
		g.python = append(g.python, "-E", "-X", "utf8")
		out, err := g.server.execute(ctx, g.command("-c", string(hello)))
		if refusal, ok := errors.AsType[*refusedError](err); ok {
			reasons = append(reasons, python[0]+": "+refusal.reason)
			continue
		}
		if err != nil {
			return err
		}
		if json.Unmarshal([]byte(out), &g.machine) != nil || g.machine.Folder == "" || g.machine.Home == "" {
			return fmt.Errorf("the guest described itself as %q", clip(out))
		}
		return nil
	}
	return fmt.Errorf("the guest server cannot start Python (%s)", strings.Join(reasons, "; "))
}

// System is the guest's operating system: Linux, Windows or Darwin.
func (g *Guest) System() string { return g.machine.system }

// Done is closed when the server has been out of reach for too long, or the guest is closed.
func (g *Guest) Done() <-chan struct{} { return g.server.life.Done() }

// Err says why Done was closed, and wraps vmctl.ErrLost.
func (g *Guest) Err() error { return context.Cause(g.server.life) }

// Close ends the connection, and leaves the guest's programs running. Calls in progress fail with vmctl.ErrLost.
func (g *Guest) Close() error {
	g.server.end(errors.New("the connection to its guest server was closed"))
	return nil
}
