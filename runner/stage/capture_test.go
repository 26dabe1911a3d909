package stage

import (
	"context"
	"crypto/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

func TestStateCoversTheHomeAndWhatTheTaskNames(t *testing.T) {
	s := start(t, `
capture: [/tmp/kept, ~/.pki]
setup:
  - run: mkdir -p .cache .pki /tmp/kept && touch a .cache/a .cache/named .pki/key .~lock.a# /tmp/kept/a /tmp/named /tmp/other
checks:
  - {name: Named, expr: 'exists("~/.cache/named") and exists("/tmp/named") and exists("~")'}
  - {name: Live, expr: 'live("echo now").stdout == "now\n"'}
`, nil)
	require.NoError(t, s.Setup(t.Context()))
	state := captured(t, s)
	assert.Equal(t, []string{"~/.cache/named", "~/a", "/tmp/kept/a", "/tmp/named"}, filesIn(state))
	_, err := state.Stat("/tmp/other")
	assert.ErrorIs(t, err, model.ErrOutsideExtent)
	reading, _ := state.Reading(model.ReadingKey{Kind: model.ReadingLive, Arg: "echo now"})
	assert.Equal(t, "now\n", string(reading.Stdout))

	task, _ := s.current()
	task = task.Clone()
	task.Capture = []string{"/tmp/other"}
	s.SetTask(task)
	assert.Contains(t, filesIn(captured(t, s)), "/tmp/other")
}

type countingProvider struct {
	vmctl.Provider
	starts int
}

func (p *countingProvider) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	p.starts++
	return p.Provider.Start(ctx, spec)
}

func TestRunIsAnsweredOnceOnADesktopOfItsOwn(t *testing.T) {
	s := start(t, "", nil)
	text := rand.Text()
	require.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupWrite, Path: "~/a", Text: text}))
	state, provider := captured(t, s), &countingProvider{Provider: s.provider}
	key := model.ReadingKey{Kind: model.ReadingRun, Arg: "cat a && rm a"}

	for _, prober := range []*prober{{provider: provider}, {provider: provider, guest: s.guest, now: state}} {
		reading, err := prober.Take(t.Context(), state, key)
		require.NoError(t, err)
		assert.Equal(t, text, string(reading.Stdout))
	}
	assert.Equal(t, 1, provider.starts)
	assert.Equal(t, []model.ReadingKey{key}, state.ReadingKeys())
	assert.Equal(t, []string{"~/a"}, filesIn(captured(t, s)))

	require.NoError(t, s.Do(t.Context(), model.SetupStep{Kind: model.SetupWrite, Path: "~/a", Text: "other"}))
	reading, err := NewProber(provider).Take(t.Context(), captured(t, s), key)
	require.NoError(t, err)
	assert.Equal(t, "other", string(reading.Stdout))
}

func TestLiveIsAnsweredOnlyForThePresent(t *testing.T) {
	s := start(t, "", nil)
	earlier, now := captured(t, s), captured(t, s)
	key := model.ReadingKey{Kind: model.ReadingLive, Arg: "exit 4"}

	_, err := s.Prober(now).Take(t.Context(), earlier, key)
	assert.ErrorContains(t, err, "was not captured")
	_, err = NewProber(s.provider).Take(t.Context(), now, key)
	assert.ErrorContains(t, err, "was not captured")
	reading, err := s.Prober(now).Take(t.Context(), now, key)
	require.NoError(t, err)
	assert.Equal(t, 4, reading.Code)
}
