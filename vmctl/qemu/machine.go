package qemu

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/internal/child"
	"deskstudio/vmctl/qemu/cache"
)

// machine is one QEMU process, which starts paused.
type machine struct {
	*child.Process
	*monitor
	conns   map[string]*net.UnixConn
	console wire.Tail
	reading sync.WaitGroup // the console, to its end
}

func launch(ctx context.Context, s saved, work *cache.Work, as role) (_ *machine, err error) {
	args := argumentsFor(s, work, as)
	m := &machine{conns: args.conns}
	if err = args.err; err == nil {
		cmd := exec.Command(emulator, args.list...)
		cmd.ExtraFiles = args.files
		m.Process, err = child.Spawn(cmd)
	}
	for _, file := range args.files {
		_ = file.Close()
	}
	if err != nil {
		m.stop()
		return nil, err
	}
	if console := m.conns["console"]; console != nil {
		m.reading.Go(func() { _, _ = io.Copy(&m.console, console) })
	}
	if sent := m.conns["sent"]; sent != nil {
		go firewall(sent, m.conns["allowed"])
	}
	m.monitor = newMonitor(m.conns["qmp"])
	if err := m.do(ctx, "qmp_capabilities", nil); err != nil {
		m.stop()
		return nil, m.explain(err)
	}
	return m, nil
}

// stop returns when QEMU has ended.
func (m *machine) stop() {
	if m.Process != nil {
		m.Kill()
	}
	m.reading.Wait()
	for _, conn := range m.conns {
		_ = conn.Close()
	}
}

// explain adds the last words of QEMU and of the guest to an error. The machine must have been stopped.
func (m *machine) explain(err error) error {
	words := strings.Join(strings.FieldsFunc(m.Log.String()+" "+m.console.String(), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsPrint(r)
	}), " ")
	if words == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, strings.ToValidUTF8(words[max(0, len(words)-600):], ""))
}

var migrationWait = vmctl.Wait{For: "the machine's memory to be moved", Deadline: 10 * time.Minute, Hint: "the disk may be very slow"}

// migrate begins to send the machine's state to the file, or with "migrate-incoming" to read it from there.
// Without its memory, the state is only that of the processor and the devices.
func (m *machine) migrate(ctx context.Context, command string, file *os.File, withMemory bool) error {
	capabilities := []object{{"capability": "x-ignore-shared", "state": !withMemory}}
	if err := errors.Join(
		m.do(ctx, "migrate-set-capabilities", object{"capabilities": capabilities}),
		m.do(ctx, "migrate-set-parameters", object{"max-bandwidth": int64(1) << 40}),
	); err != nil {
		return err
	}
	return m.doWith(ctx, file, command, object{"uri": "fd:" + passed})
}

func (m *machine) awaitMigration(ctx context.Context) error {
	return migrationWait.Until(vmctl.WithPatience(ctx, 1), func(ctx context.Context) (bool, error) {
		var info struct {
			Status string
			Why    string `json:"error-desc"`
		}
		var run struct{ Status string }
		if err := errors.Join(m.ask(ctx, "query-migrate", nil, &info, nil), m.ask(ctx, "query-status", nil, &run, nil)); err != nil {
			return false, err
		}
		if info.Status == "failed" || info.Status == "cancelled" {
			return false, fmt.Errorf("QEMU could not move the machine's state: %s", info.Why)
		}
		return (info.Status == "completed" || info.Status == "") && run.Status != "finish-migrate" && run.Status != "inmigrate", nil
	})
}

// transfer saves the devices' state to a file, or loads it from there.
func (m *machine) transfer(ctx context.Context, command, path string, flag int) error {
	file, err := os.OpenFile(path, flag, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := m.migrate(ctx, command, file, false); err != nil {
		return err
	}
	return m.awaitMigration(ctx)
}
