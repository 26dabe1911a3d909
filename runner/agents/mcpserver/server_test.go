package mcpserver

import (
	"encoding/json"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl/desktoptest"
)

func TestAClientTakesATaskAndSeesNothingOfItsChecks(t *testing.T) {
	task := tasktest.Write(t, "make", `screen: 800x600
setup: [{launch: {command: xterm -T Shell -e sh, window: Shell}}]
phases: [{say: Make a file., until: agent_asks}, {say: Call it made., until: {when: 'exists("~/made")'}}]
checks: [{name: Hidden, expr: 'exists("~/made")'}]
`, nil)
	results, served := make(chan runner.Result, 2), make(chan error)
	options := Options{Paths: []string{task}, Provider: desktoptest.Sandbox(t), Out: t.TempDir(), OnResult: func(r runner.Result) { results <- r }}
	ours, theirs := mcp.NewInMemoryTransports()
	go func() { served <- Serve(t.Context(), ours, options) }()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), theirs, nil)
	require.NoError(t, err)
	call := func(tool, arguments string) string {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		require.NoError(t, err)
		shown, err := json.Marshal(result)
		require.NoError(t, err)
		assert.NotRegexp(t, `Hidden|exists\(|"pass"`, string(shown))
		return string(shown)
	}
	assert.Contains(t, call("act", `{"actions": []}`), "call start_task")
	assert.Contains(t, call("list_tasks", `{}`), "make")
	assert.Regexp(t, "Make a file.*image/png", call("start_task", `{"task": "make"}`))
	assert.Contains(t, call("observe", `{"controls": true}`), "The controls")
	assert.Contains(t, call("act", `{"actions": [{"type": "key", "keys": "hyperspace"}]}`), "unknown key")
	assert.Contains(t, call("act", `{"actions": [{"type": "ask", "text": "Name?"}]}`), "Call it made.")
	shown := call("act", `{"actions": [{"type": "type", "text": ": > made\n"}]}`)
	for len(results) == 0 {
		shown = call("act", `{"actions": ["WAIT"]}`)
	}
	assert.Contains(t, shown, "The episode is over")
	result := <-results
	assert.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
	assert.Equal(t, model.When, result.Phases[1].EndedBy)

	call("start_task", `{"task": "make"}`)
	require.NoError(t, client.Close())
	require.NoError(t, <-served)
	assert.Contains(t, (<-results).Reason, "the client left")
}
