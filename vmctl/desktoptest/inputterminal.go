package desktoptest

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

var fullHD = model.Size{Width: 1920, Height: 1080}

// InputTerminal is a 1920x1080 sandbox filled by a terminal that writes down its keys and clicks, in one stream.
type InputTerminal struct {
	vmctl.Desktop
	expected string
}

// StartInputTerminal returns when the terminal takes input.
func StartInputTerminal(t testing.TB) *InputTerminal {
	t.Helper()
	d := Start(t, vmctl.Spec{Screen: fullHD})
	// The modes report buttons, by pixel. Asking for the status proves that the terminal has read them.
	const inside = `stty raw -echo; printf '\033[?1000h\033[?1016h\033[5n'; head -c 4 >/dev/null; exec cat >/tmp/input`
	_, err := d.Guest().Launch(t.Context(), vmctl.Command{
		Line: `exec xterm -u8 -fullscreen -b 0 -bw 0 -xrm '*selectToClipboard: true' -e sh -c "$1"`, Args: []string{inside},
	})
	require.NoError(t, err)
	awaitFullWindow(t, d, "XTerm")
	terminal := &InputTerminal{Desktop: d}
	terminal.Expect(t, "")
	return terminal
}

var buttonReport = regexp.MustCompile("\x1b\\[<([0-9]+);([0-9]+);([0-9]+)([Mm])")

// readableReport drops a report's escape, and counts its pixels from zero.
func readableReport(report string) string {
	parts := buttonReport.FindStringSubmatch(report)
	x, _ := strconv.Atoi(parts[2])
	y, _ := strconv.Atoi(parts[3])
	return fmt.Sprintf("<%s;%d;%d%s", parts[1], x-1, y-1, parts[4])
}

// Expect waits for exactly this input to follow what was expected before. A button's press reads "<BUTTON;X;YM"
// and its release ends in "m"; the buttons are 0, 1 and 2 from the left, and the wheel is 64 up and 65 down.
func (term *InputTerminal) Expect(t testing.TB, input string) {
	t.Helper()
	term.expected += input
	var got string
	err := vmctl.Wait{For: "the terminal's input", Deadline: 30 * time.Second}.Until(t.Context(), func(ctx context.Context) (bool, error) {
		var raw strings.Builder
		there := term.Guest().Get(ctx, "/tmp/input", &raw) == nil
		if there {
			got = buttonReport.ReplaceAllStringFunc(raw.String(), readableReport)
		}
		return there && len(got) >= len(term.expected), nil
	})
	require.Equal(t, term.expected, got)
	require.NoError(t, err)
}

// awaitFullWindow waits for an active window of the class that is as wide as the screen.
func awaitFullWindow(t testing.TB, d vmctl.Desktop, class string) {
	t.Helper()
	err := vmctl.Wait{For: "a window of " + class, Deadline: time.Minute}.Until(t.Context(), func(ctx context.Context) (bool, error) {
		windows, err := d.Guest().Windows(ctx)
		for _, w := range windows {
			if w.Active && strings.Contains(strings.ToLower(w.Class), strings.ToLower(class)) && w.Rect.Width >= fullHD.Width {
				return true, d.Guest().Ping(ctx, w.ID)
			}
		}
		return false, err
	})
	require.NoError(t, err)
}
