package stage

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func TestPrivateFilesReachTheGuestOnlyOnceTheAgentHasFinished(t *testing.T) {
	s := start(t, `
private: [{from: private/tests, to: ~/app/tests}]
checks:
  - {name: live, expr: 'live("cat ~/app/tests/*").stdout == "real"'}
  - {name: run, expr: 'run("cat ~/app/tests/*").stdout == "real"'}
`, map[string]string{"private/tests/t.sh": "real"})
	require.NoError(t, s.Setup(t.Context()))
	captured(t, s)
	require.NoError(t, s.Do(t.Context(), model.SetupStep{
		Kind: model.SetupRun, Command: "test ! -e ~/app && mkdir -p ~/app/tests && echo fake | tee ~/app/tests/t.sh ~/app/tests/more.sh",
	}))
	require.NoError(t, s.Finish(t.Context()))
	end := captured(t, s)
	assert.Contains(t, filesIn(end), "~/app/tests/more.sh", "the state is what the agent left")

	program, _ := evaldsl.Compile(s.pack.Task)
	got := program.Judge(t.Context(), evaldsl.Evidence{State: end, Prober: s.Prober(end), Files: s.pack.Files})
	assert.Equal(t, model.VerdictPass, got.Verdict, got.Reason)
}
