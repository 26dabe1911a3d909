package review

import (
	"image"
	"image/draw"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"deskstudio/model"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// newLane is one check along a whole run: a block for each step, which is thick where the check holds after it,
// and a mark at the selected step.
func newLane(trace workspace.Trace, check, steps int, selected func() int) fyne.CanvasObject {
	lane := canvas.NewRaster(func(width, height int) image.Image {
		m := image.NewRGBA(image.Rect(0, 0, width, height))
		fill := func(r image.Rectangle, color fyne.ThemeColorName) {
			draw.Draw(m, r, image.NewUniform(theme.Color(color)), image.Point{}, draw.Src)
		}
		left := func(step int) int { return max(step, 0) * width / steps }
		held := false
		for i, moment := range trace {
			end, color, inset := steps, theme.Border, height*2/5
			if i+1 < len(trace) {
				end = trace[i+1].Step
			}
			switch moment.Verdicts[check] {
			case model.VerdictPass:
				color, inset, held = theme.Success, height/4, true
			case model.VerdictError:
				color = theme.Warning
			default:
				if held {
					color = theme.Danger
				}
			}
			fill(image.Rect(left(moment.Step), inset, left(end), height-inset), color)
		}
		for step := 1; step < steps && width >= 6*steps; step++ {
			draw.Draw(m, image.Rect(left(step)-1, 0, left(step)+1, height), image.Transparent, image.Point{}, draw.Src)
		}
		middle := min(max((left(selected())+left(selected()+1))/2, 1), width-1)
		fill(image.Rect(middle-1, 0, middle+1, height), theme.Accent)
		return m
	})
	lane.SetMinSize(fyne.NewSize(60, 13))
	return lane
}
