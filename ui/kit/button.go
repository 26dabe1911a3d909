package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Rank says how much a button stands out.
type Rank int

// The ranks. A view has one Primary button.
const (
	Normal Rank = iota
	Primary
	Quiet
	Danger
)

const controlHeight = 28

// Button is an icon, a label or both, with a tooltip. Call Refresh after changing a field.
type Button struct {
	pressable
	Text string
	Icon theme.Icon
	Rank Rank
}

// NewButton returns a button. The icon may be empty.
func NewButton(text string, icon theme.Icon, tapped func()) *Button {
	b := &Button{Text: text, Icon: icon}
	b.OnTapped = tapped
	b.extend(b)
	return b
}

// IconButton is a quiet button that is named by its tooltip.
func IconButton(icon theme.Icon, tip string, tapped func()) *Button {
	return NewButton("", icon, tapped).As(Quiet).WithTip(tip)
}

// As sets the rank of a new button.
func (b *Button) As(rank Rank) *Button { b.Rank = rank; return b }

// WithTip sets the tooltip.
func (b *Button) WithTip(tip string) *Button { b.Tip = tip; return b }

// WithKeys makes keys, such as "ctrl+b", tap the button while it is showing.
func (b *Button) WithKeys(shell Shell, keys string) *Button { b.bind(shell, keys); return b }

// Set changes what the button shows.
func (b *Button) Set(text string, icon theme.Icon, rank Rank) {
	if text != b.Text || icon != b.Icon || rank != b.Rank {
		b.Text, b.Icon, b.Rank = text, icon, rank
		b.Refresh()
	}
}

// ShowMenu opens a menu below the button.
func (b *Button) ShowMenu(items ...*fyne.MenuItem) {
	if c := canvasOf(b); c != nil {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), c, fyne.NewPos(0, b.Size().Height+4), b)
	}
}

// CreateRenderer implements fyne.Widget.
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	back, over := &canvas.Rectangle{}, &canvas.Rectangle{}
	glyph, label := NewGlyph(b.Icon, theme.Text), Label("")
	face := Line(6, glyph, label)
	padded := Pad(0, 0, face)
	return Render(Sized(controlHeight, controlHeight, container.NewStack(back, over, container.NewCenter(padded))), func() {
		fill, stroke, ink := b.colors()
		Paint(back, fill, stroke, theme.Radius)
		b.paintOver(over)
		glyph.icon, glyph.color, glyph.Hidden = b.Icon, ink, b.Icon == ""
		label.Text, label.Color, label.Hidden = b.Text, ink, b.Text == ""
		label.Refresh()
		if padded.Layout = Pad(10, 0, face).Layout; b.Text == "" {
			padded.Layout = sized{}
		}
	})
}

func (b *Button) colors() (fill, stroke, ink fyne.ThemeColorName) {
	switch {
	case b.Disabled() && b.Rank == Quiet:
		return "", "", theme.Disabled
	case b.Disabled():
		return "", theme.Line, theme.Disabled
	case b.Rank == Primary:
		return theme.Accent, "", theme.OnAccent
	case b.Rank == Danger:
		return theme.Danger, "", theme.OnAccent
	case b.Rank == Quiet && !b.hovered:
		return "", "", theme.Muted
	case b.Rank == Quiet:
		return "", "", theme.Text
	default:
		return theme.Control, theme.Border, theme.Text
	}
}
