package windowtest

import (
	"context"
	"image"
	"sync"
	"syscall"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

// paneSize is what a 1280x800 studio has room for.
var paneSize = fyne.NewSize(900, 506)

// BenchmarkScrollingSheet turns the wheel over a full sheet, a notch whenever Calc has drawn the last: under
// a flood of input it draws nothing. Each round is one second.
func BenchmarkScrollingSheet(b *testing.B) {
	d := desktoptest.StartFullSheet(b)
	screen := show(b, d, paneSize)
	ctx, stop := context.WithCancel(b.Context())
	var wheel sync.WaitGroup
	defer wheel.Wait()
	defer stop()
	wheel.Go(func() {
		at := image.Pt(900, 600)
		for i := 0; ctx.Err() == nil; i++ {
			before := vmctl.Version(d.Screen())
			_ = screen.Pointer(at, []vmctl.Buttons{vmctl.WheelDown, vmctl.WheelUp}[i/200%2])
			_ = screen.Pointer(at, 0)
			drawn, cancel := context.WithTimeout(ctx, time.Second)
			_, _, _ = screen.Changed(drawn, before)
			cancel()
		}
	})
	frames, updates := screen.frames.Load(), vmctl.Version(d.Screen())
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(float64(screen.frames.Load()-frames)/b.Elapsed().Seconds(), "frames/s")
	b.ReportMetric(float64(vmctl.Version(d.Screen())-updates)/b.Elapsed().Seconds(), "guest-frames/s")
}

// BenchmarkIdleWithACaret is this process's share of a core while a cell is being edited. Each round is one second.
func BenchmarkIdleWithACaret(b *testing.B) {
	d := desktoptest.StartFullSheet(b)
	show(b, d, paneSize)
	require.NoError(b, vmctl.Perform(b.Context(), d, model.Action{Type: model.Key, Keys: "f2"}))
	time.Sleep(4 * time.Second) // the first blinks are shown
	used, updates := cpuTime(b), vmctl.Version(d.Screen())
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(100*float64(cpuTime(b)-used)/float64(b.Elapsed()), "%core")
	b.ReportMetric(float64(vmctl.Version(d.Screen())-updates)/b.Elapsed().Seconds(), "blinks/s")
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
