// Package desktoptest gives tests real desktops, and holds the suite that every kind of desktop passes.
// It may import model and all of vmctl.
package desktoptest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/sandbox"
)

// Sandbox is a provider of real sandboxes. It skips the test on a system other than Linux.
func Sandbox(t testing.TB) vmctl.Provider {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the sandbox needs Linux")
	}
	provider, err := shared()
	require.NoError(t, err)
	return provider
}

// cleanEnvironment is as the test began: one that moves HOME must not move Go's caches too.
var cleanEnvironment = os.Environ()

var shared = sync.OnceValues(func() (vmctl.Provider, error) {
	helper, err := Helper()
	return sandbox.New(sandbox.Options{Helper: helper}), err
})

// Helper is the path of a guest helper built from this source, or the one that STUDIO_TEST_HELPER names.
// `go run` leaves it in the build cache, so it is linked only once and there is nothing to clean up.
func Helper() (string, error) {
	if path := os.Getenv("STUDIO_TEST_HELPER"); path != "" {
		return path, nil
	}
	_, source, _, _ := runtime.Caller(0)
	for range 2 { // the run that links it names a temporary copy
		cmd := exec.Command("go", "run", "-exec", "echo", "./helper")
		cmd.Dir, cmd.Env = filepath.Dir(source), append(slices.Clip(cleanEnvironment), "CGO_ENABLED=0")
		out, err := cmd.CombinedOutput()
		if err != nil {
			return "", fmt.Errorf("building the guest helper: %w\n%s", err, out)
		}
		lines := strings.Split(strings.TrimSpace(string(out)), "\n")
		if _, err := os.Stat(lines[len(lines)-1]); err == nil {
			return lines[len(lines)-1], nil
		}
	}
	return "", errors.New("the guest helper did not stay in Go's build cache")
}

// Start gives a sandbox that is stopped when the test ends.
func Start(t testing.TB, spec vmctl.Spec) vmctl.Desktop {
	t.Helper()
	return StartOn(t, Sandbox(t), spec)
}

// StartOn gives a desktop of the provider's that is stopped when the test ends.
func StartOn(t testing.TB, provider vmctl.Provider, spec vmctl.Spec) vmctl.Desktop {
	t.Helper()
	desktop, err := provider.Start(t.Context(), spec)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, desktop.Stop()) })
	return desktop
}
