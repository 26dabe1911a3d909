package runview

import (
	"image"
	"image/color"
	"testing"

	"deskstudio/model"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview/runtest"
)

func sample(t testing.TB, stepsInPhase ...int) Source {
	runs := model.OpenRuns(t.TempDir())
	source := Source{Runs: runs, Run: runtest.Sample(t, runs, stepsInPhase...)}
	for phase := range stepsInPhase {
		source.Phases = append(source.Phases, model.Phase{Say: "Message of " + PhaseName(phase)})
	}
	return source
}

// painted is the bounds of all pixels of a colour in the window.
func painted(w *kittest.Window, want color.Color) (bounds image.Rectangle) {
	screen := w.Window().Canvas().Capture()
	for y := range screen.Bounds().Dy() {
		for x := range screen.Bounds().Dx() {
			if color.NRGBAModel.Convert(screen.At(x, y)) == color.NRGBAModel.Convert(want) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}
