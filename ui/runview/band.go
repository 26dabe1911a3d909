package runview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// band lies behind the frames of one phase, and names it.
type band struct {
	*kit.Surface
	name, say, empty *kit.Text
}

func newBand() *band {
	b := &band{name: kit.Caption("").Bold(), say: kit.Caption("").Clip(), empty: kit.Caption("No steps")}
	heading := kit.Sized(0, bandHeight, kit.Pad(reelPad+2, 0, kit.Line(theme.Gap, b.name, kit.Grow(b.say))))
	b.Surface = kit.Rounded(theme.MutedWash, kit.Column(0, heading, kit.Sized(0, frameHeight, container.NewCenter(b.empty))))
	return b
}

// arrangeBands cuts each band to the view, which keeps its name in sight however long the phase is.
func (f *Filmstrip) arrangeBands(left, right float32) (objects []fyne.CanvasObject) {
	for phase, r := range f.plan {
		from, to := max(r.left, min(left, r.right-framePitch)), min(r.right, max(right+theme.Radius, r.left+framePitch))
		if to < left || from > right {
			continue
		}
		if len(objects) == len(f.bands) {
			f.bands = append(f.bands, newBand())
		}
		b, color := f.bands[len(objects)], theme.Muted
		if phase == f.phase {
			color = theme.Accent
		}
		b.Move(fyne.NewPos(from, 0))
		b.Resize(fyne.NewSize(to-from, bandHeight+frameHeight+frameLabel+2))
		b.say.SetText(f.source.Say(phase))
		if name := PhaseName(phase); name != b.name.Text || color != b.name.Color || b.empty.Hidden != (r.first < r.end) {
			b.name.Text, b.name.Color, b.Fill, b.empty.Hidden = name, color, theme.Wash(color), r.first < r.end
			b.Refresh()
		}
		objects = append(objects, b.Surface)
	}
	return objects
}
