package desktoptest

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// MixedText has the characters that typing most often gets wrong.
const MixedText = `a<=>b;c "x" 你好 é ж`

const entryDialog = "zenity --entry --title Entry"

func inputClauses() []clause {
	return []clause{
		{name: "text is exact first thing after a start", screen: true, test: typesExactly(MixedText)},
		{name: "hundreds of distinct characters are exact", screen: true, test: typesManyCharacters},
		{name: "text is exact in a program that answers no ping", screen: true, test: typesIntoTerminal},
		{name: "text is exact under Caps Lock and a held Shift", screen: true, test: typesDespiteModifiers},
		{name: "a click comes after a long text", screen: true, test: clickAfterText},
		{name: "an unknown key is refused and Super works", screen: true, test: namedKeys},
		{name: "the clipboard goes both ways", screen: true, test: clipboard},
		{name: "the view carries on after a resize", screen: true, needs: Resize, test: resize},
	}
}

// Hanzi is n distinct Chinese characters.
func Hanzi(n int) string {
	runes := make([]rune, n)
	for i := range runes {
		runes[i] = '一' + rune(7*i)
	}
	return string(runes)
}

// many is n, or on a slow desktop just more than the keyboard has spare keys, unless STUDIO_LONG is set.
func (p probe) many(n int) int {
	if vmctl.Stretch(p.ctx, 1) > 1 && os.Getenv("STUDIO_LONG") == "" {
		return 16
	}
	return n
}

func typesManyCharacters(t *testing.T, p probe) {
	typesExactly(Hanzi(p.many(300))+"ÉéЖжßİı😀~!@#$%^&*()_+{}|:?`\\")(t, p)
}

func typesExactly(text string) func(*testing.T, probe) {
	return func(t *testing.T, p probe) {
		_, ended := Open(t, p.guest, "Entry", entryDialog)
		p.do(model.Action{Type: model.Type, Text: text + "\n"})
		assert.Equal(t, text+"\n", string(receive(t, "the dialog to close", ended).Stdout))
	}
}

func typesIntoTerminal(t *testing.T, p probe) {
	text := MixedText + "\t" + Hanzi(p.many(100)) + "\n"
	_, ended := Open(t, p.guest, "Terminal", `xterm -T Terminal -e sh -c 'head -n 1 > typed'`)
	require.NoError(t, p.guest.Type(p.ctx, text))
	receive(t, "the terminal to close", ended)
	assert.Equal(t, text, p.sh("cat typed"))
}

func typesDespiteModifiers(t *testing.T, p probe) {
	const shift, capsLock vmctl.Keysym = 0xffe1, 0xffe5
	_, ended := Open(t, p.guest, "Entry", entryDialog)
	require.NoError(t, p.Screen().Key(shift, true))
	require.NoError(t, p.Screen().Flush(p.ctx))
	require.NoError(t, p.guest.Type(p.ctx, "aB1жЖ"))
	require.NoError(t, p.Screen().Key(shift, false))
	require.NoError(t, p.Screen().Key(capsLock, true))
	require.NoError(t, p.Screen().Key(capsLock, false))
	require.NoError(t, p.Screen().Flush(p.ctx))
	require.NoError(t, p.guest.Type(p.ctx, "aB1жЖ\n"))
	assert.Equal(t, "aB1жЖaB1жЖ\n", string(receive(t, "the dialog to close", ended).Stdout))
}

// clickAfterText has the terminal report the click among the keys, so that their order is seen.
func clickAfterText(t *testing.T, p probe) {
	text := strings.Repeat(`The quick brown fox, <=> "42" times; é ж`, 50)
	window, ended := Open(t, p.guest, "Listening", `xterm -e bash -c 'stty raw -echo; printf "\e[?9h\e]2;Listening\a"; `+
		`IFS= read -r -d M typed; printf %s "$typed" > typed'`)
	p.do(model.Action{Type: model.Type, Text: text})
	p.click(window.Rect)
	receive(t, "the terminal to close", ended)
	assert.Equal(t, text+"\x1b[", p.sh("cat typed"))
}

func namedKeys(t *testing.T, p probe) {
	assert.ErrorContains(t, vmctl.Perform(p.ctx, p, model.Action{Type: model.Key, Keys: "hyperspace"}), "hyperspace")
	_, ended := Open(t, p.guest, "Terminal", `xterm -T Terminal -xrm '*VT100.translations: #override Mod4<Key>F7: string(Super)' `+
		`-e sh -c 'head -n 1 > typed'`)
	p.do(model.Action{Type: model.Key, Keys: "super+f7"})
	p.do(model.Action{Type: model.Key, Keys: "enter"})
	receive(t, "the terminal to close", ended)
	assert.Equal(t, "Super\n", p.sh("cat typed"))
}

func clipboard(t *testing.T, p probe) {
	copied := make(chan string, 8)
	p.Screen().OnClipboard(func(text string) { copied <- text })
	p.sh(`printf %s "$1" | xclip -selection clipboard`, MixedText)
	assert.Equal(t, MixedText, receive(t, "the guest's copy", copied))
	require.NoError(t, p.Screen().SetClipboard("from the host: 你好"))
	Eventually(t, "the host's copy", func() bool { return p.sh("xclip -o -selection clipboard || true") == "from the host: 你好" })
	p.seesNewWindow()
}

func resize(t *testing.T, p probe) {
	assert.Equal(t, image.Pt(contractScreen.Width, contractScreen.Height), p.Screen().Size())
	p.sh("xrandr -s 1024x768")
	Eventually(t, "the new size", func() bool { return p.Screen().Size() == image.Pt(1024, 768) })
	p.seesNewWindow()
}

func (p probe) seesNewWindow() {
	p.t.Helper()
	window, _ := Open(p.t, p.guest, "Red", "xterm -T Red -bg '#ff0000' -e sleep 900")
	Eventually(p.t, "the window to be drawn", func() bool {
		frame, _ := p.Screen().Frame(nil)
		pixel := frame.RGBAAt(window.Rect.X+window.Rect.Width/2, window.Rect.Y+window.Rect.Height/2)
		return pixel.R == 0xff && pixel.G == 0 && pixel.B == 0
	})
}
