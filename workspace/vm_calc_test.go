package workspace

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/qemutest"
)

const orderTotals = "../tasks/calc/order-totals"

func TestATaskRecordedInTheSandboxReplaysInAVM(t *testing.T) {
	results, err := runner.RunBatch(t.Context(), runner.BatchOptions{
		Paths: []string{orderTotals}, Agent: "replay", Out: t.TempDir(), Provider: qemu.New(qemutest.Calc(t)), Jobs: 1, Repeat: 2,
	})
	require.NoError(t, err)
	require.Len(t, results, 2)
	for _, result := range results {
		assert.Equal(t, model.VerdictPass, result.Verdict, result.Reason)
		t.Log(result.Seconds, "s")
	}
}

// readyCalc gives the shipped task's Calc once it has answered a ping, and so takes input.
func readyCalc(t testing.TB, provider vmctl.Provider) *stage.Stage {
	t.Helper()
	ctx := vmctl.WithPatienceOf(t.Context(), provider)
	pack, err := model.OpenTask(orderTotals)
	require.NoError(t, err)
	s, err := stage.Start(ctx, provider, pack, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Stop()) })
	require.NoError(t, s.Setup(ctx))
	windows, err := s.Desktop().Guest().Windows(ctx)
	require.NoError(t, err)
	require.Len(t, windows, 1)
	require.NoError(t, s.Desktop().Guest().Ping(ctx, windows[0].ID))
	return s
}

func TestTextIsExactInCalcFirstThingAfterAReset(t *testing.T) {
	provider := qemu.New(qemutest.Calc(t))
	require.NoError(t, readyCalc(t, provider).Stop())
	s, ctx := readyCalc(t, provider), vmctl.WithPatienceOf(t.Context(), provider)
	require.NoError(t, vmctl.Perform(ctx, s.Desktop(), model.Action{Type: model.Type, Text: "a<=>b;c 你好 é ж\n"}))
	require.NoError(t, s.Do(ctx, model.SetupStep{Kind: model.SetupSave, Path: "~/Documents/orders.xlsx"}))
	require.NoError(t, s.Do(ctx, model.SetupStep{Kind: model.SetupWait, Timeout: time.Second,
		Expr: `xlsx("~/Documents/orders.xlsx").sheets["Orders"].cells["A1"].value == "a<=>b;c 你好 é ж"`}))
}

// BenchmarkCalcInAVM compares, on one image, a reset to a Calc that takes input with booting and opening it.
func BenchmarkCalcInAVM(b *testing.B) {
	b.Setenv("STUDIO_LONG", "1")
	opts := qemutest.Calc(b)
	warm := qemu.New(opts)
	opts.Cold = true
	require.NoError(b, readyCalc(b, warm).Stop())
	for name, provider := range map[string]vmctl.Provider{"reset": warm, "boot": qemu.New(opts)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, readyCalc(b, provider).Stop())
			}
		})
	}
}
