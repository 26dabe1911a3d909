// Package theme is the studio's look: colours in light and dark, sizes and icons.
// It imports Fyne and nothing of ours.
package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	stock "fyne.io/fyne/v2/theme"
)

// Mode says which of the two palettes is used.
type Mode string

// The modes.
const (
	System Mode = "system"
	Light  Mode = "light"
	Dark   Mode = "dark"
)

// The text sizes.
const (
	SizeCaption = stock.SizeNameCaptionText
	SizeBody    = stock.SizeNameText
	SizeTitle   = stock.SizeNameSubHeadingText
	SizeHeading = stock.SizeNameHeadingText
)

// Spacing and corners, in Fyne's units.
const (
	Gap    float32 = 8
	Margin float32 = 16
	Radius float32 = 6
)

const modeKey = "theme"

type studio struct{ mode Mode }

// New returns the theme in the given mode.
func New(mode Mode) fyne.Theme { return studio{mode} }

// Saved is the mode that the user last chose.
func Saved(app fyne.App) Mode {
	return Mode(app.Preferences().StringWithFallback(modeKey, string(System)))
}

// Apply switches the app to mode and remembers it.
func Apply(app fyne.App, mode Mode) {
	app.Preferences().SetString(modeKey, string(mode))
	app.Settings().SetTheme(New(mode))
}

// Color is what name stands for in the current theme. The empty name is transparent.
func Color(name fyne.ThemeColorName) color.Color {
	if name == "" {
		return color.Transparent
	}
	return stock.Color(name)
}

// Size is what name stands for in the current theme.
func Size(name fyne.ThemeSizeName) float32 { return stock.Size(name) }

func (t studio) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.mode {
	case Light:
		variant = stock.VariantLight
	case Dark:
		variant = stock.VariantDark
	}
	pair, ok := palette(name)
	switch {
	case !ok:
		return stock.DefaultTheme().Color(name, variant)
	case variant == stock.VariantLight:
		return rgba(pair.light)
	default:
		return rgba(pair.dark)
	}
}

func (studio) Font(style fyne.TextStyle) fyne.Resource {
	if style.Monospace {
		return mono()
	}
	return stock.DefaultTheme().Font(style)
}

func (studio) Icon(name fyne.ThemeIconName) fyne.Resource {
	switch name {
	case stock.IconNameArrowDropDown:
		return IconChevronDown.In(Muted)
	case stock.IconNameConfirm:
		return IconCheck
	default:
		return stock.DefaultTheme().Icon(name)
	}
}

func (studio) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case SizeCaption:
		return 11.5
	case SizeBody:
		return 13
	case SizeTitle:
		return 15
	case SizeHeading:
		return 19
	case stock.SizeNameInlineIcon:
		return 16
	case stock.SizeNameInnerPadding:
		return 7.5
	case stock.SizeNameInputRadius, stock.SizeNameSelectionRadius:
		return Radius
	case stock.SizeNameScrollBar:
		return 8
	default:
		return stock.DefaultTheme().Size(name)
	}
}
