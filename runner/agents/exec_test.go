//go:build unix

package agents

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
)

func TestAProgramThatHangsCrashesOrPrintsRubbishIsStopped(t *testing.T) {
	for command, want := range map[string]string{
		"sleep 600":                        "no reply in",
		"echo out of memory >&2; exit 3":   `exit status 3: "out of memory"`,
		"yes":                              `it wrote "y"`,
		"cat /dev/zero":                    "too long",
		`echo '{"actions": [{"type":7}]}'`: "action 1",
	} {
		spec := Spec{Agent: "exec:" + command}
		if command == "sleep 600" {
			spec.TurnTimeout = time.Millisecond
		}
		_, err := turns(t, spec, 1)
		assert.ErrorContains(t, err, want)
		assert.NotErrorIs(t, err, runner.ErrNoAgent)
	}
	_, err := turns(t, Spec{Agent: "exec:no-such-agent"}, 1)
	assert.ErrorIs(t, err, runner.ErrNoAgent)
}

func TestAProgramDoesTheCalcTaskInPyautogui(t *testing.T) {
	longOnly(t)
	var replies []byte
	for _, uses := range calcTurns(func(x, y int) object { return object{"action": "click", "text": fmt.Sprint(x, ",", y)} }) {
		text := uses[0]["text"]
		code := map[any]string{
			"click": fmt.Sprintf("pyautogui.click(%s)", text), "type": fmt.Sprintf("pyautogui.write(%q)", text),
			"key": fmt.Sprintf("pyautogui.hotkey(%q)", text), "terminate": "DONE",
		}[uses[0]["action"]]
		line, err := json.Marshal(object{"actions": []string{code}, "controls": true})
		require.NoError(t, err)
		replies = append(append(replies, line...), '\n')
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "replies"), replies, 0o644))
	result, _ := play(t, Spec{Agent: fmt.Sprintf("exec:cd %q; cat replies; cat > seen", dir)}, calcTask)
	require.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	seen, err := os.ReadFile(filepath.Join(dir, "seen"))
	require.NoError(t, err)
	assert.Regexp(t, `\{"turn":2,"message":null,"screenshot":"[^"]+\.png","controls":\[\{"role"`, string(seen))
}
