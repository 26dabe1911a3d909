package qemu

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"

	"golang.org/x/sync/semaphore"
)

type object = map[string]any

var errEnded = errors.New("QEMU has ended")

// monitor is a QMP connection. It carries one command at a time.
type monitor struct {
	conn    *net.UnixConn
	answers chan message // closed when QEMU has gone
	faults  chan error   // what has stopped the guest for good

	turn *semaphore.Weighted
	last int
}

type message struct {
	ID     int
	Return json.RawMessage
	Error  *struct{ Desc string }
	Event  string
	Data   struct{ Action, Reason string }
}

func newMonitor(conn *net.UnixConn) *monitor {
	m := &monitor{conn: conn, answers: make(chan message, 64), faults: make(chan error, 1), turn: semaphore.NewWeighted(1)}
	go m.listen()
	return m
}

func (m *monitor) listen() {
	defer close(m.answers)
	for decoder := json.NewDecoder(m.conn); ; {
		var heard message
		if decoder.Decode(&heard) != nil {
			return
		}
		switch {
		case heard.ID != 0:
			m.answers <- heard
		case heard.Event == "BLOCK_IO_ERROR" && heard.Data.Action == "stop":
			m.fail(fmt.Errorf("its disk failed: %s", heard.Data.Reason))
		case heard.Event == "BLOCK_IMAGE_CORRUPTED":
			m.fail(errors.New("its image is corrupt"))
		}
	}
}

func (m *monitor) fail(err error) {
	select {
	case m.faults <- err:
	default: // the first is the cause
	}
}

// ask runs a command, and decodes its answer into result unless that is nil. A file is passed along with it.
func (m *monitor) ask(ctx context.Context, command string, args object, result any, file *os.File) error {
	if m.turn.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer m.turn.Release(1)
	m.last++
	request := object{"execute": command, "id": m.last}
	if args != nil {
		request["arguments"] = args
	}
	data, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if _, _, err := m.conn.WriteMsgUnix(data, rights(file), nil); err != nil {
		return errEnded
	}
	for {
		select {
		case answer, open := <-m.answers:
			switch {
			case !open:
				return errEnded
			case answer.ID != m.last: // to a command that was given up on
			case answer.Error != nil:
				return fmt.Errorf("QEMU refused %s: %s", command, answer.Error.Desc)
			case result == nil:
				return nil
			default:
				return json.Unmarshal(answer.Return, result)
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (m *monitor) do(ctx context.Context, command string, args object) error {
	return m.ask(ctx, command, args, nil, nil)
}

// passed is the name by which QEMU knows the file that it was last given.
const passed = "passed"

// doWith gives QEMU the file, and runs a command that takes it over.
func (m *monitor) doWith(ctx context.Context, file *os.File, command string, args object) error {
	if err := m.ask(ctx, "getfd", object{"fdname": passed}, nil, file); err != nil {
		return err
	}
	return m.do(ctx, command, args)
}
