//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
)

const quickTask = "format: 1\nid: quick\nscreen: 320x240\nphases: [{say: Go.}]\nchecks: [{name: Home, expr: 'exists(\"~\")'}]\n"

// start runs a program until the test ends.
func start(t *testing.T, program string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), "AGENT_KEY=a-key-that-is-secret")
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	return cmd
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, 10*time.Minute, 20*time.Millisecond, what)
}

func quickBatch(t *testing.T, episodes int, agent string) (out string, args []string) {
	task, out := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(task, model.TaskFile), []byte(quickTask), 0o644))
	return out, []string{"run", task, "--agent", agent, "--repeat", fmt.Sprint(episodes), "--out", out}
}

func requireEachOnce(t *testing.T, out string, episodes int) {
	t.Helper()
	results, err := runner.ReadResults(out)
	require.NoError(t, err)
	var want, got []int
	for i, result := range results {
		assert.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
		want, got = append(want, i+1), append(got, result.Repeat)
	}
	require.Len(t, results, episodes)
	assert.ElementsMatch(t, want, got)
}

func TestAKilledRunCarriesOnAndGivesEachResultOnce(t *testing.T) {
	episodes := 8
	if os.Getenv("STUDIO_LONG") == "1" {
		episodes = 40
	}
	out, args := quickBatch(t, episodes, "noop")
	first := start(t, studio(t), args...)
	until(t, "some results", func() bool { results, _ := runner.ReadResults(out); return len(results) >= 2 })
	_, _ = first.Process.Kill(), first.Wait()

	require.NoError(t, start(t, studio(t), args...).Wait())
	requireEachOnce(t, out, episodes)
}

func TestTwoWorkersOneKilledGiveEachResultOnce(t *testing.T) {
	if os.Getenv("STUDIO_LONG") != "1" {
		t.Skip("needs the temporal program")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := listener.Addr().(*net.TCPAddr)
	require.NoError(t, listener.Close())
	start(t, "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", fmt.Sprint(address.Port))
	temporal := func(args ...string) *exec.Cmd {
		return exec.Command("temporal", append(args, "--address", address.String())...)
	}
	until(t, "the server", func() bool { return temporal("workflow", "list").Run() == nil })

	// The agent of the first worker never answers, so that worker is surely killed in mid-episode.
	stuck := filepath.Join(t.TempDir(), "stuck")
	const agent = `exec:read turn; : a-key-that-is-secret; if [ -n "$STUCK" ]; then touch "$STUCK"; read never; fi; echo '{"actions": [{"type": "done"}]}'`
	out, args := quickBatch(t, 40, agent)
	worker := []string{"worker", "--temporal", address.String(), "--shared", out}
	doomed := start(t, "env", append([]string{"STUCK=" + stuck, studio(t)}, worker...)...)
	batch := start(t, studio(t), append(args, "--temporal", address.String())...)
	until(t, "the first worker's episode", func() bool { _, err := os.Stat(stuck); return err == nil })
	start(t, studio(t), worker...)
	require.NoError(t, doomed.Process.Kill())

	require.NoError(t, batch.Wait())
	requireEachOnce(t, out, 40)
	attempts, err := os.ReadFile(filepath.Join(out, runner.AttemptsFile))
	require.NoError(t, err)
	assert.Contains(t, string(attempts), "the worker was lost")
	leaks, _ := exec.Command("grep", "-rl", "a-key-that-is-secret", out).Output()
	assert.Empty(t, string(leaks))
}
