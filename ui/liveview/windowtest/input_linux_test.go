package windowtest

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func xdotool(t *testing.T, line string) { host(t, "xdotool", strings.Fields(line)...) }

func TestARealMouseAndKeyboardDriveTheGuest(t *testing.T) {
	terminal := desktoptest.StartInputTerminal(t)
	show(t, terminal, fyne.NewSize(1280, 720))

	xdotool(t, "mousemove 640 360 click 1 click 2 click 3 click 5")
	terminal.Expect(t, "<0;960;540M<0;960;540m<1;960;540M<1;960;540m<2;960;540M<2;960;540m<65;960;540M")
	xdotool(t, "mousedown 1 mousemove 640 400 mousemove 640 790 mouseup 1 mousemove 640 360")
	terminal.Expect(t, "<0;960;540M<0;960;1079m")

	host(t, "xdotool", "type", `a<=>B;c "x"`)
	xdotool(t, "key Tab ctrl+a ctrl+z alt Return Caps_Lock q Caps_Lock q Up")
	terminal.Expect(t, "a<=>B;c \"x\"\t\x01\x1a\rQq\x1b[A")
}

func TestTheHostsLayoutDecidesTheCharacters(t *testing.T) {
	terminal := desktoptest.StartInputTerminal(t)
	show(t, terminal, fyne.NewSize(1280, 720))
	xdotool(t, "mousemove 640 360 click 1")
	terminal.Expect(t, "<0;960;540M<0;960;540m")
	defer host(t, "setxkbmap", "us")

	// Keys are named by their X11 codes: 29 is where a US keyboard has y, 47 ;, 24 q, 39 s, 50 Shift, 108 the right Alt.
	host(t, "setxkbmap", "de")
	xdotool(t, "key 29 47 50+47 108+24")
	terminal.Expect(t, "zöÖ@")
	host(t, "setxkbmap", "ru")
	xdotool(t, "key 47 37+39")
	terminal.Expect(t, "ж\x13")
}

func TestTheClipboardCrossesBothWays(t *testing.T) {
	terminal := desktoptest.StartInputTerminal(t)
	show(t, terminal, fyne.NewSize(1280, 720))
	xdotool(t, "mousemove 640 360 click 1")
	terminal.Expect(t, "<0;960;540M<0;960;540m")

	clipboard := fyne.CurrentApp().Clipboard()
	fyne.DoAndWait(func() { clipboard.SetContent("你好 é") })
	xdotool(t, "key shift+Insert")
	terminal.Expect(t, "你好 é")

	_, err := terminal.Guest().Launch(t.Context(), vmctl.Command{Line: `printf 'ж from the guest' | xclip -quiet -selection clipboard`})
	require.NoError(t, err)
	eventually(t, "the guest's text", func() (copied bool) {
		fyne.DoAndWait(func() { copied = clipboard.Content() == "ж from the guest" })
		return copied
	})
}
