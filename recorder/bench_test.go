package recorder

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

// BenchmarkHeldInput measures how long the first event of a step is held, in Calc, at a quick person's pace.
func BenchmarkHeldInput(b *testing.B) {
	p := startCalc(b).shows("orders.xlsx").record()
	cell := p.cell("E3")
	var press, key time.Duration
	held := func(total *time.Duration, e vmctl.Event) {
		time.Sleep(200 * time.Millisecond)
		began := time.Now()
		p.send(e)
		*total += time.Since(began)
	}
	for b.Loop() {
		held(&press, vmctl.Event{At: cell, Buttons: vmctl.ButtonLeft})
		p.send(vmctl.Event{At: cell})
		held(&key, vmctl.Event{Kind: vmctl.KeyEvent, Key: 'x', Down: true})
		held(&key, vmctl.Event{Kind: vmctl.KeyEvent, Key: vmctl.KeyEscape, Down: true})
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*press.Seconds()/float64(b.N), "ms/press")
	b.ReportMetric(1000*key.Seconds()/float64(2*b.N), "ms/key")
}

// BenchmarkReplayCalc replays a session of menus, dialogs, drags and a save on a Calc that is already open.
func BenchmarkReplayCalc(b *testing.B) {
	p := startCalc(b).shows("orders.xlsx").record()
	workInCalc(p)
	run := p.stop()
	require.NoError(b, p.Stop())
	for b.Loop() {
		b.StopTimer()
		fresh := startCalc(b).shows("orders.xlsx")
		b.StartTimer()
		require.NoError(b, fresh.replay(p.runs, run, defaultDeadline))
		b.StopTimer()
		require.NoError(b, fresh.Stop())
		b.StartTimer()
	}
	b.ReportMetric(float64(len(run.Steps)), "steps")
}
