//go:build linux

package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Studio is the real program, with a home folder of its own.
type Studio struct {
	Home   string
	t      testing.TB
	binary string
}

// Build compiles the program.
func Build(t testing.TB) *Studio {
	t.Helper()
	s := &Studio{Home: t.TempDir(), t: t, binary: filepath.Join(t.TempDir(), "studio")}
	out, err := exec.Command("go", "build", "-o", s.binary, "deskstudio/cmd/studio").CombinedOutput()
	require.NoError(t, err, "%s", out)
	return s
}

func (s *Studio) command(args ...string) *exec.Cmd {
	command := exec.Command(s.binary, args...)
	command.Dir = s.Home
	command.Env = []string{"HOME=" + s.Home, "PATH=" + os.Getenv("PATH"), "LANG=en_US.UTF-8"}
	return command
}

// Run runs a subcommand that must succeed, and gives what it printed.
func (s *Studio) Run(args ...string) string {
	s.t.Helper()
	out, err := s.command(args...).CombinedOutput()
	require.NoError(s.t, err, "studio %v: %s", args, out)
	return string(out)
}

// Open starts the window, on a display of its own, and returns when it fills the screen and has the keyboard.
func (s *Studio) Open(args ...string) *Window {
	s.t.Helper()
	w := &Window{t: s.t, display: startDisplay(s.t)}
	var output bytes.Buffer
	command := s.command(args...)
	command.Env = append(command.Env, "DISPLAY="+w.display.name, "FYNE_SCALE=1", "FYNE_DISABLE_DPI_DETECTION=1")
	command.Stdout, command.Stderr = &output, &output
	s.t.Cleanup(func() {
		if output.Len() > 0 {
			s.t.Logf("the window printed:\n%s", &output)
		}
	})
	w.ended = spawn(s.t, command)
	w.attach()
	return w
}
