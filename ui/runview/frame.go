package runview

import (
	"image"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// closeUp is how much of the screen a thumbnail shows around a step. Whole screens of one app all look alike.
var closeUp = image.Pt(int(3*frameWidth), int(3*frameHeight))

// frame is one step of a filmstrip.
type frame struct {
	widget.BaseWidget
	onTapped      func(step int)
	picture       *picture
	icon          *kit.Glyph
	number, title *kit.Text
	saved         *kit.Surface
	gained, lost  *tally

	step              int
	selected, hovered bool
}

func newFrame(onTapped func(step int)) *frame {
	f := &frame{
		onTapped: onTapped, picture: newPicture(thumbnails(), 6), icon: kit.NewGlyph("", theme.Muted).At(20),
		number: kit.Caption(""), title: kit.Caption("").In(theme.Text).Clip(),
		saved: kit.Rounded(theme.Success, kit.Pad(4, 1, kit.Line(3,
			kit.NewGlyph(theme.IconSave, theme.OnAccent).At(11), kit.Caption("saved").In(theme.OnAccent)))),
	}
	f.saved.Radius = 4
	f.gained, f.lost = newTally(theme.IconCheck, theme.Success), newTally(theme.IconClose, theme.Danger)
	f.ExtendBaseWidget(f)
	return f
}

func (f *frame) set(source Source, i int, selected bool) {
	step, _ := source.Step(i)
	if step.Action.Speaks() {
		f.picture.clear()
	} else {
		f.picture.show(source.closeUp(i, After, closeUp), step.Action)
	}
	f.icon.Set(Icon(step), iconColor(step))
	f.title.SetText(Title(step))
	gained, lost := f.gained.set(source.Gained[i]), f.lost.set(source.Lost[i])
	if gained || lost || i != f.step || f.number.Text == "" || selected != f.selected || f.saved.Hidden != (len(step.Saved) == 0) {
		f.step, f.selected, f.saved.Hidden, f.number.Text = i, selected, len(step.Saved) == 0, strconv.Itoa(i+1)
		f.Refresh()
	}
}

func (f *frame) Tapped(*fyne.PointEvent)      { f.onTapped(f.step) }
func (f *frame) MouseIn(*desktop.MouseEvent)  { f.hovered = true; f.Refresh() }
func (*frame) MouseMoved(*desktop.MouseEvent) {}
func (f *frame) MouseOut()                    { f.hovered = false; f.Refresh() }
func (*frame) Cursor() desktop.Cursor         { return desktop.PointerCursor }

func (f *frame) CreateRenderer() fyne.WidgetRenderer {
	outline := &canvas.Rectangle{}
	badge := kit.Pad(4, 4, kit.Column(0, kit.Line(3, kit.Spacer(), f.lost.Surface, f.gained.Surface), kit.Spacer(), kit.Line(0, kit.Spacer(), f.saved)))
	thumbnail := container.NewStack(
		kit.Panel(theme.Raised, container.NewCenter(f.icon)), f.picture, badge, kit.Pad(-1, -1, outline))
	return kit.Render(kit.Column(3, kit.Sized(0, frameHeight, thumbnail), kit.Line(4, f.number, kit.Grow(f.title))), func() {
		switch {
		case f.selected:
			kit.Paint(outline, "", theme.Accent, 3)
			outline.StrokeWidth = 3
		case f.hovered:
			kit.Paint(outline, "", theme.Accent, 3)
		default:
			kit.Paint(outline, "", theme.Border, 3)
		}
	})
}
