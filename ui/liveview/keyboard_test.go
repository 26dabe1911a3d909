package liveview

import (
	"testing"
	"testing/synctest"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"
)

// stroke makes the calls that Fyne's driver makes for a key that is pressed, repeats, and is released.
func (f *fixture) stroke(name fyne.KeyName, scanCode int, text string, repeats int) {
	e := &fyne.KeyEvent{Name: name, Physical: fyne.HardwareKey{ScanCode: scanCode - pcScanCode(fyne.HardwareKey{})}}
	f.KeyDown(e)
	for range 1 + repeats {
		if f.keyboard.held&commandModifiers != 0 {
			f.TypedShortcut(&desktop.CustomShortcut{KeyName: name})
		} else {
			f.TypedKey(e)
		}
		for _, r := range text {
			f.TypedRune(r)
		}
	}
	f.KeyUp(e)
}

func (f *fixture) holding(name fyne.KeyName, do func()) {
	e := &fyne.KeyEvent{Name: name}
	f.KeyDown(e)
	f.TypedKey(e)
	do()
	f.KeyUp(e)
}

func TestKeysReachTheGuestOnce(t *testing.T) {
	f := newFixture(t, 960, 540)
	const ctrl, shift, none = desktop.KeyControlLeft, desktop.KeyShiftRight, fyne.KeyUnknown
	for name, test := range map[string]struct {
		held, key fyne.KeyName
		scanCode  int
		text      string
		repeats   int
		want      string
	}{
		"a letter":           {none, fyne.KeyA, 30, "a", 1, "+a -a +a -a"},
		"a capital":          {shift, fyne.KeyA, 30, "A", 0, "+shift +A -A -shift"},
		"with Caps Lock":     {none, fyne.KeyA, 30, "A", 0, "+shift +A -A -shift"},
		"Caps Lock itself":   {none, desktop.KeyCapsLock, 58, "", 0, ""},
		"a named key":        {none, fyne.KeyBackspace, 14, "", 1, "+backspace -backspace +backspace -backspace"},
		"Shift+Tab":          {shift, fyne.KeyTab, 15, "", 0, "+shift +tab -tab -shift"},
		"Print Screen":       {none, desktop.KeyPrintScreen, 99, "", 0, "+print -print"},
		"a shortcut":         {ctrl, fyne.KeyZ, 44, "", 1, "+ctrl +z -z +z -z -ctrl"},
		"Super's character":  {desktop.KeySuperLeft, fyne.KeyD, 32, "d", 0, "+super +d -d -super"},
		"a Russian shortcut": {ctrl, none, 31, "", 0, "+ctrl +s -s -ctrl"},
		"a Russian capital":  {shift, none, 39, "Ж", 0, "+shift -shift 'Ж' +shift -shift"},
		"a French digit":     {shift, fyne.Key1, 2, "1", 0, "+shift -shift +1 -1 +shift -shift"},
		"German AltGr":       {desktop.KeyAltRight, fyne.KeyQ, 16, "@", 0, "+shift +@ -@ -shift"},
		"a dead key":         {none, none, 13, "", 0, ""},
		"Num Lock on":        {none, fyne.Key4, 75, "4", 0, "+4 -4"},
		"Num Lock off":       {none, fyne.Key4, 75, "", 0, "+left -left"},
	} {
		f.holding(test.held, func() { f.stroke(test.key, test.scanCode, test.text, test.repeats) })
		assert.Equal(t, test.want, f.sent(), name)
	}
}

func TestLosingTheKeyboardReleasesAll(t *testing.T) {
	f := newFixture(t, 960, 540)
	press := mouseAt(0, 0, desktop.MouseButtonPrimary)
	press.Modifier = fyne.KeyModifierShift
	f.MouseDown(press)
	f.KeyDown(&fyne.KeyEvent{Name: desktop.KeyAltLeft})
	f.window.Canvas().Unfocus()
	assert.Equal(t, "+shift 0,0:1 +alt 0,0:0 -alt -shift", f.sent())
}

func TestATapOnTheRightCtrlGivesTheKeyboardBack(t *testing.T) {
	f := newFixture(t, 960, 540)
	f.window.Canvas().Focus(f.View)
	f.holding(desktop.KeyControlRight, func() { f.stroke(fyne.KeyC, 46, "", 0) })
	assert.True(t, f.HasKeyboard())
	f.holding(desktop.KeyControlRight, func() {})
	assert.False(t, f.HasKeyboard())
}

func TestTheClipboardCrossesOnlyWithTheKeyboard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, host := newFixture(t, 960, 540), fyne.CurrentApp().Clipboard()
		paste := func() { f.holding(desktop.KeyControlLeft, func() { f.stroke(fyne.KeyV, 47, "", 0) }) }
		host.SetContent("before")
		f.guest.copied("by a replay")
		f.MouseMoved(mouseAt(5, 5, 0))
		assert.Equal(t, "before", host.Content())

		host.SetContent("at focus")
		assert.Empty(t, f.guest.offered)
		f.window.Canvas().Focus(f.View)
		host.SetContent("at paste")
		f.TypedRune('a')
		assert.Equal(t, []string{"at focus"}, f.guest.offered)
		paste()
		f.guest.copied("你好")
		assert.Equal(t, "你好", host.Content())
		paste() // of the guest's own copy, which must keep its formats
		assert.Equal(t, []string{"at focus", "at paste"}, f.guest.offered)
	})
}

func TestAPasteWaitsForItsText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 960, 540)
		f.window.Canvas().Focus(f.View)
		f.guest.stall = make(chan struct{})
		fyne.CurrentApp().Clipboard().SetContent("slow")
		f.holding(desktop.KeyControlLeft, func() { f.stroke(fyne.KeyV, 47, "", 0) })
		assert.Equal(t, "+ctrl", f.sent())
		close(f.guest.stall)
		synctest.Wait()
		assert.Equal(t, "+v -v -ctrl", f.sent())
	})
}

func TestAViewThatCannotBeSeenGivesTheKeyboardBack(t *testing.T) {
	f := newFixture(t, 960, 540)
	f.window.Canvas().Focus(f.View)
	f.window.Content().Hide()
	f.KeyDown(&fyne.KeyEvent{Name: fyne.KeyDelete})
	assert.Empty(t, f.sent())
	assert.False(t, f.HasKeyboard())
}
