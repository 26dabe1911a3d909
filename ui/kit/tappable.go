package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// pressable is what buttons and tiles share: a tap, the hover, the keyboard focus and a tooltip.
type pressable struct {
	widget.DisableableWidget
	OnTapped func()
	Tip      string

	self             fyne.Widget
	keys             string
	hovered, focused bool
}

func (p *pressable) extend(self fyne.Widget) {
	p.self = self
	p.ExtendBaseWidget(self)
}

// bind makes keys tap the widget while it is showing, and names them in its tooltip.
func (p *pressable) bind(shell Shell, keys string) {
	p.keys = keys
	shell.Bind(keys, p.self, func() { p.Tapped(nil) })
}

// SetEnabled enables or disables the widget.
func (p *pressable) SetEnabled(enabled bool) {
	if enabled {
		p.Enable()
	} else {
		p.Disable()
	}
}

// Tapped implements fyne.Tappable.
func (p *pressable) Tapped(*fyne.PointEvent) {
	hideTip(p.self)
	if !p.Disabled() && p.OnTapped != nil {
		p.OnTapped()
	}
}

// MouseIn implements desktop.Hoverable.
func (p *pressable) MouseIn(*desktop.MouseEvent) {
	p.hovered = true
	p.Refresh()
	showTip(p.self, p.Tip, p.keys)
}

// MouseMoved implements desktop.Hoverable.
func (*pressable) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (p *pressable) MouseOut() {
	p.hovered = false
	p.Refresh()
	hideTip(p.self)
}

// FocusGained implements fyne.Focusable.
func (p *pressable) FocusGained() { p.focused = true; p.Refresh() }

// FocusLost implements fyne.Focusable.
func (p *pressable) FocusLost() { p.focused = false; p.Refresh() }

// TypedRune implements fyne.Focusable.
func (*pressable) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (p *pressable) TypedKey(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeySpace, fyne.KeyReturn, fyne.KeyEnter:
		p.Tapped(nil)
	default:
		PassKey(p.self, e)
	}
}

// paintOver draws the hover and the focus ring.
func (p *pressable) paintOver(rect *canvas.Rectangle) {
	var fill, stroke fyne.ThemeColorName
	if p.hovered && !p.Disabled() {
		fill = theme.Hover
	}
	if p.focused {
		stroke = theme.Accent
	}
	Paint(rect, fill, stroke, theme.Radius)
}

// Tile makes any content something to tap and select: a tab, a choice, a cell.
type Tile struct {
	pressable
	Selected bool
	content  fyne.CanvasObject
}

// NewTile returns a tile around content.
func NewTile(content fyne.CanvasObject, tapped func()) *Tile {
	t := &Tile{content: content}
	t.OnTapped = tapped
	t.extend(t)
	return t
}

// WithTip sets the tooltip.
func (t *Tile) WithTip(tip string) *Tile { t.Tip = tip; return t }

// WithKeys makes keys, such as "ctrl+1", tap the tile while it is showing.
func (t *Tile) WithKeys(shell Shell, keys string) *Tile { t.bind(shell, keys); return t }

// SetSelected marks the tile as the chosen one, or not.
func (t *Tile) SetSelected(selected bool) {
	if selected != t.Selected {
		t.Selected = selected
		t.Refresh()
	}
}

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	back, over := &canvas.Rectangle{}, &canvas.Rectangle{}
	return Render(container.NewStack(back, over, t.content), func() {
		var fill fyne.ThemeColorName
		if t.Selected {
			fill = theme.Selected
		}
		Paint(back, fill, "", theme.Radius)
		t.paintOver(over)
	})
}
