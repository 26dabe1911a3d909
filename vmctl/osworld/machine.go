package osworld

import (
	"errors"
	"fmt"
	"strings"

	"deskstudio/model"
)

// The systems, as the server names them.
const (
	linux   = "Linux"
	windows = "Windows"
	darwin  = "Darwin"
)

// machine is what the guest says of itself.
type machine struct {
	system  string
	Folder  string // the agent's own, for this connection
	Home    string
	Machine string // the processor
	Server  int    // the guest server's process
}

func (m machine) separator() string {
	if m.system == windows {
		return `\`
	}
	return "/"
}

func (m machine) inFolder(names ...string) string {
	return m.Folder + m.separator() + strings.Join(names, m.separator())
}

// native is the machine's own name for a path. Tasks and states call any guest's home model.Home, and drive C "/C:".
func (m machine) native(path string) (string, error) {
	path = model.GuestPath(path)
	if rest, inHome := strings.CutPrefix(model.ShortPath(path), "~"); inHome {
		return m.Home + strings.ReplaceAll(rest, "/", m.separator()), nil
	}
	drive := model.OnDrive(path)
	switch {
	case drive && m.system == windows:
		return path[1:3] + `\` + strings.ReplaceAll(strings.TrimPrefix(path[3:], "/"), "/", `\`), nil
	case drive, m.system == windows:
		return "", fmt.Errorf("%s %w: a %s guest has no such path", model.ShortPath(path), model.ErrAbsent, m.system)
	}
	return path, nil
}

// argument gives a command the machine's own name for a path that only the studio spells that way.
func (m machine) argument(arg string) string {
	if m.Home != model.Home && strings.HasPrefix(arg, "/") && model.GuestPath(arg) == arg {
		if native, err := m.native(arg); err == nil {
			return native
		}
	}
	return arg
}

func (m machine) cannot(what string) error {
	return fmt.Errorf("%w: %s, on a %s guest that is reached through its guest server", errors.ErrUnsupported, what, m.system)
}
