package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Surface is a rectangle in colours of the theme, with content on it. Call Refresh after changing a field.
type Surface struct {
	widget.BaseWidget
	Fill, Stroke fyne.ThemeColorName // empty is none
	Radius       float32
	content      fyne.CanvasObject
}

// Panel is content on a flat surface, such as theme.Chrome. The content may be nil.
func Panel(fill fyne.ThemeColorName, content fyne.CanvasObject) *Surface {
	s := &Surface{Fill: fill, content: content}
	s.ExtendBaseWidget(s)
	return s
}

// Rounded is a Panel with round corners.
func Rounded(fill fyne.ThemeColorName, content fyne.CanvasObject) *Surface {
	s := Panel(fill, content)
	s.Radius = theme.Radius
	return s
}

// Card is content with a margin on a raised surface with an outline.
func Card(content fyne.CanvasObject) *Surface {
	s := Panel(theme.Raised, Pad(12, 12, content))
	s.Stroke, s.Radius = theme.Line, theme.Radius+2
	return s
}

// Rule is a hairline: across in a Column, and upright at the side of a border layout.
func Rule() fyne.CanvasObject { return Sized(1, 1, Panel(theme.Line, nil)) }

// HeaderHeight is the height of a Bar, without its hairline.
const HeaderHeight = 42

// Bar is a strip across the top of a pane, holding a Line of objects.
func Bar(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return Column(0, Panel(theme.Header, Sized(0, HeaderHeight, Pad(theme.Margin, 0, Line(theme.Gap, objects...)))), Rule())
}

// Header is a Bar with a title on the left and tools on the right.
func Header(title string, tools ...fyne.CanvasObject) fyne.CanvasObject {
	return Bar(append([]fyne.CanvasObject{Strong(title), Spacer()}, tools...)...)
}

// Titled puts a Bar or Header above content.
func Titled(header, content fyne.CanvasObject) *fyne.Container {
	return Column(0, header, Grow(content))
}

// Field is a control with a small label above it.
func Field(label string, control fyne.CanvasObject) *fyne.Container {
	return Column(4, Caption(label), control)
}

// CreateRenderer implements fyne.Widget.
func (s *Surface) CreateRenderer() fyne.WidgetRenderer {
	rect := &canvas.Rectangle{}
	stack := container.NewStack(rect)
	if s.content != nil {
		stack.Objects = append(stack.Objects, s.content)
	}
	return Render(stack, func() { Paint(rect, s.Fill, s.Stroke, s.Radius) })
}

// Paint gives a rectangle colours of the theme. Empty names are transparent.
func Paint(rect *canvas.Rectangle, fill, stroke fyne.ThemeColorName, radius float32) {
	rect.FillColor, rect.StrokeColor, rect.CornerRadius, rect.StrokeWidth = theme.Color(fill), theme.Color(stroke), radius, 0
	if stroke != "" {
		rect.StrokeWidth = 1
	}
}

// Render is the renderer of a widget that is made of content: update runs at once, and again before each refresh.
func Render(content fyne.CanvasObject, update func()) fyne.WidgetRenderer {
	update()
	return &composed{widget.NewSimpleRenderer(content), update}
}

type composed struct {
	fyne.WidgetRenderer
	update func()
}

func (r *composed) Refresh() {
	r.update()
	r.WidgetRenderer.Refresh()
}

// TopBar is the strip across the top of a whole view.
func TopBar(objects ...fyne.CanvasObject) fyne.CanvasObject {
	return Column(0, Panel(theme.Chrome, Sized(0, 48, Pad(theme.Margin, 0, Line(theme.Gap, objects...)))), Rule())
}
