// Package runtest makes runs with real screenshots for the tests of views. It may import model.
package runtest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

// The plain colours of a sample's pictures.
var (
	BeforeColor = color.RGBA{R: 0x20, G: 0x80, B: 0xc0, A: 0xff}
	AfterColor  = color.RGBA{R: 0x20, G: 0xc0, B: 0x40, A: 0xff}
	TargetColor = color.RGBA{R: 0xc0, G: 0xa0, B: 0x20, A: 0xff}
)

// Screen is the size of a sample's screenshots.
var Screen = model.Size{Width: 1280, Height: 720}

// Picture stores a PNG of one colour.
func Picture(t testing.TB, store *model.Store, width, height int, fill color.Color) model.Hash {
	t.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	var data bytes.Buffer
	require.NoError(t, png.Encode(&data, picture))
	hash, err := store.PutBytes(data.Bytes())
	require.NoError(t, err)
	return hash
}

// Sample is a reference run with so many steps in each phase. Step n, counted from one, clicks cell An at (320, 180).
// Its pictures are put in runs; the run itself is not.
func Sample(t testing.TB, runs *model.Runs, stepsInPhase ...int) *model.Run {
	t.Helper()
	step := model.Step{
		Action: model.Action{Type: model.Click, X: 320, Y: 180},
		Window: model.Window{Title: "orders.xlsx - Calc"},
		Before: Picture(t, runs.Shots(), Screen.Width, Screen.Height, BeforeColor),
		After:  Picture(t, runs.Shots(), Screen.Width, Screen.Height, AfterColor),
		Target: model.Target{Rect: model.Rect{X: 300, Y: 170, Width: 40, Height: 20}, Image: Picture(t, runs.Store(), 40, 20, TargetColor)},
	}
	run := &model.Run{Format: model.RunFormat, Name: model.ReferenceRun, Expect: model.VerdictPass, Screen: Screen}
	for phase, count := range stepsInPhase {
		for range count {
			step.Phase, step.At = phase, step.At+time.Second
			step.Control = model.Control{Role: "table cell", Name: fmt.Sprintf("A%d", len(run.Steps)+1)}
			run.Steps = append(run.Steps, step)
		}
	}
	return run
}
