// Package outside runs a program on a state's files, on a throw-away desktop. It imports model, fault and reader.
package outside

import (
	"bytes"
	"fmt"
	"strings"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Quote makes text one word of a shell command.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Program is something that a reader needs on the desktop.
type Program struct {
	Name    string
	Package string // Debian's
}

// Key is the reading of a shell command.
func Key(command string) model.ReadingKey {
	return model.ReadingKey{Kind: model.ReadingRun, Arg: command}
}

// Output is what a command that starts the program prints. Where the program cannot be started, the verdict is left open.
func (p Program) Output(in *reader.Input, command string) ([]byte, error) {
	const notExecutable, notFound = 126, 127
	r, err := in.Reading(Key(command))
	switch {
	case err != nil:
		return nil, err
	case r.Code == notExecutable || r.Code == notFound:
		return nil, fault.Undecided(fmt.Errorf("cannot be read without %s on the desktop: install the package %s (%s)", p.Name, p.Package, LastLine(r.Stderr)))
	case r.Code != 0:
		return nil, fmt.Errorf("cannot be read by %s, and may be damaged or cut short: %s", p.Name, LastLine(r.Stderr))
	}
	return r.Stdout, nil
}

// LastLine is the end of a program's complaint.
func LastLine(text []byte) string {
	text = bytes.TrimSpace(text)
	return fmt.Sprintf("%.200s", bytes.TrimSpace(text[bytes.LastIndexByte(text, '\n')+1:]))
}
