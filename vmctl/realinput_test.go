package vmctl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func perform(t testing.TB, d vmctl.Desktop, actions ...model.Action) {
	t.Helper()
	for _, action := range actions {
		require.NoError(t, vmctl.Perform(t.Context(), d, action))
	}
}

func TestTextAndOtherInputArriveInOrder(t *testing.T) {
	terminal := desktoptest.StartInputTerminal(t)
	text := strings.Repeat("Line <1>; é", 200)
	perform(t, terminal,
		model.Action{Type: model.Key, Keys: "x", Repeat: 500},
		model.Action{Type: model.Type, Text: text},
		model.Action{Type: model.Click, X: 300, Y: 200},
		model.Action{Type: model.Type, Text: "end"},
	)
	terminal.Expect(t, strings.Repeat("x", 500)+text+"<0;300;200M<0;300;200mend")
}

func TestKeysAndButtonsReachAProgram(t *testing.T) {
	terminal := desktoptest.StartInputTerminal(t)
	for keys, want := range map[string]string{
		"Ctrl+A": "\x01", "shift+a": "A", "shift+1": "!", "<": "<", "plus": "+", "ж": "ж",
		"shift+tab": "\x1b[Z", "ctrl+shift+ArrowUp": "\x1b[1;6A", "F5": "\x1b[15~", "num7": "7",
	} {
		perform(t, terminal, model.Action{Type: model.Key, Keys: keys})
		terminal.Expect(t, want)
	}
	perform(t, terminal,
		model.Action{Type: model.Scroll, X: 50, Y: 60, DY: -1},
		model.Action{Type: model.Drag, X: 50, Y: 60, ToX: 400, ToY: 300, Button: "right"},
	)
	terminal.Expect(t, "<64;50;60M<2;50;60M<2;400;300m")
}

func BenchmarkClickAndScreenshot(b *testing.B) {
	d := desktoptest.StartFullSheet(b)
	var shot []byte
	for i := 0; b.Loop(); i++ {
		// Each click is on another cell, as a second one on the same spot would wait.
		perform(b, d, model.Action{Type: model.Click, X: 200 + 100*(i%10), Y: 300 + 40*(i%7)})
		var err error
		shot, err = vmctl.Screenshot(d.Screen())
		require.NoError(b, err)
	}
	b.ReportMetric(float64(len(shot))/1024, "KiB")
}

func BenchmarkEncodePNG(b *testing.B) {
	frame, _ := desktoptest.StartFullSheet(b).Screen().Frame(nil)
	for b.Loop() {
		_, err := vmctl.EncodePNG(frame)
		require.NoError(b, err)
	}
}
