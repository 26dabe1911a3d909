package theme

import (
	"image/color"

	"fyne.io/fyne/v2"
	stock "fyne.io/fyne/v2/theme"
)

// Surfaces, from the back of the window to the front.
const (
	Chrome  fyne.ThemeColorName = "chrome"                         // the rail and the status bar
	Sunken  fyne.ThemeColorName = "sunken"                         // behind a desktop, a screenshot or code
	Content                     = stock.ColorNameBackground        // lists and panes
	Header                      = stock.ColorNameHeaderBackground  // the strip above a pane
	Raised                      = stock.ColorNameOverlayBackground // cards, dialogs and toasts
	Scrim   fyne.ThemeColorName = "scrim"                          // behind a dialog
)

// Text, lines and states.
const (
	Text     = stock.ColorNameForeground
	Muted    = stock.ColorNamePlaceHolder
	Disabled = stock.ColorNameDisabled
	OnAccent = stock.ColorNameForegroundOnPrimary
	Line     = stock.ColorNameSeparator
	Border   = stock.ColorNameInputBorder
	Input    = stock.ColorNameInputBackground
	Control  = stock.ColorNameButton
	Hover    = stock.ColorNameHover
	Selected = stock.ColorNameSelection
	Shadow   = stock.ColorNameShadow
)

// The accent, and the colours of a status.
const (
	Accent  = stock.ColorNamePrimary
	Success = stock.ColorNameSuccess
	Warning = stock.ColorNameWarning
	Danger  = stock.ColorNameError
)

// Faint backgrounds for text in the colour of the same name.
const (
	AccentWash  fyne.ThemeColorName = "accentWash"
	SuccessWash fyne.ThemeColorName = "successWash"
	WarningWash fyne.ThemeColorName = "warningWash"
	DangerWash  fyne.ThemeColorName = "dangerWash"
	MutedWash   fyne.ThemeColorName = "mutedWash"
)

// The colours of an expression's parts.
const (
	CodeKeyword  fyne.ThemeColorName = "codeKeyword"
	CodeFunction fyne.ThemeColorName = "codeFunction"
	CodeField    fyne.ThemeColorName = "codeField"
	CodeText     fyne.ThemeColorName = "codeText"
	CodeNumber   fyne.ThemeColorName = "codeNumber"
	CodeSelected fyne.ThemeColorName = "codeSelected"
)

// Wash is the faint background that goes with a text colour.
func Wash(name fyne.ThemeColorName) fyne.ThemeColorName {
	switch name {
	case Accent:
		return AccentWash
	case Success:
		return SuccessWash
	case Warning:
		return WarningWash
	case Danger:
		return DangerWash
	default:
		return MutedWash
	}
}

// shades are 0xRRGGBBAA.
type shades struct{ light, dark uint32 }

func palette(name fyne.ThemeColorName) (shades, bool) {
	switch name {
	case Chrome:
		return shades{0xeff0f4ff, 0x101116ff}, true
	case Sunken:
		return shades{0xf3f4f7ff, 0x121318ff}, true
	case Content:
		return shades{0xfdfdfeff, 0x17181eff}, true
	case Header:
		return shades{0xf7f8faff, 0x1b1c23ff}, true
	case Raised, stock.ColorNameMenuBackground:
		return shades{0xffffffff, 0x1f2129ff}, true
	case Scrim:
		return shades{0x14162059, 0x00000099}, true
	case Text:
		return shades{0x1c1e27ff, 0xe7e8eeff}, true
	case Muted:
		return shades{0x62677aff, 0x979baeff}, true
	case Disabled:
		return shades{0xa6aab8ff, 0x5b5f70ff}, true
	case OnAccent, stock.ColorNameForegroundOnError, stock.ColorNameForegroundOnSuccess, stock.ColorNameForegroundOnWarning:
		return shades{0xffffffff, 0x101116ff}, true
	case Line:
		return shades{0xe2e4eaff, 0x292b35ff}, true
	case Border:
		return shades{0xd2d5dfff, 0x383b48ff}, true
	case Control:
		return shades{0xffffffff, 0x262832ff}, true
	case stock.ColorNameDisabledButton:
		return shades{0xf1f2f5ff, 0x1e2027ff}, true
	case Input:
		return shades{0xffffffff, 0x14151aff}, true
	case Hover:
		return shades{0x1c1e400d, 0xffffff0f}, true
	case stock.ColorNamePressed, MutedWash:
		return shades{0x1c1e4012, 0xffffff14}, true
	case Selected, stock.ColorNameFocus:
		return shades{0x5054d624, 0x8d94ff30}, true
	case Shadow:
		return shades{0x1416201c, 0x00000050}, true
	case stock.ColorNameScrollBar:
		return shades{0x1c1e4040, 0xffffff38}, true
	case stock.ColorNameScrollBarBackground:
		return shades{}, true
	case Accent, stock.ColorNameHyperlink:
		return shades{0x5054d6ff, 0x939affff}, true
	case Success:
		return shades{0x147a48ff, 0x52c98cff}, true
	case Warning:
		return shades{0x965c00ff, 0xeab454ff}, true
	case Danger:
		return shades{0xc42d3cff, 0xff7d86ff}, true
	case CodeKeyword:
		return shades{0xa3279bff, 0xe49be0ff}, true
	case CodeFunction:
		return shades{0x4347c4ff, 0xa6acffff}, true
	case CodeField:
		return shades{0x0b6684ff, 0x7ccbe8ff}, true
	case CodeText:
		return shades{0x1a7338ff, 0x97d69bff}, true
	case CodeNumber:
		return shades{0xa84a08ff, 0xf2b279ff}, true
	case CodeSelected:
		return shades{0x5054d638, 0x8d94ff48}, true
	case AccentWash:
		return shades{0x5054d61a, 0x939aff22}, true
	case SuccessWash:
		return shades{0x1fa9641c, 0x52c98c20}, true
	case WarningWash:
		return shades{0xf0a01e24, 0xeab45420}, true
	case DangerWash:
		return shades{0xe5404f18, 0xff7d8620}, true
	default:
		return shades{}, false
	}
}

func rgba(v uint32) color.NRGBA {
	return color.NRGBA{R: uint8(v >> 24), G: uint8(v >> 16), B: uint8(v >> 8), A: uint8(v)}
}
