package sandbox_test

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func awaitFocus(t testing.TB, g vmctl.Guest, role string) (focus model.Control) {
	t.Helper()
	desktoptest.Eventually(t, "the focus to be on a "+role, func() bool {
		focus, _ = g.Focused(t.Context())
		return focus.Role == role
	})
	return focus
}

func openCalc(t testing.TB) vmctl.Desktop {
	d := desktoptest.Start(t, vmctl.Spec{})
	desktoptest.Open(t, d.Guest(), "LibreOffice Calc", "soffice --nologo --norestore --calc")
	awaitFocus(t, d.Guest(), "table")
	// Calc answers pings while it is still starting, and drops what is typed until it has come to rest.
	desktoptest.Shell(t, d.Guest(), `work() { cut -d' ' -f3,14,15 /proc/$(pidof soffice.bin)/stat; }
		until before=$(work); sleep 0.3; [[ $before == S* && $before == "$(work)" ]]; do :; done`)
	return d
}

func TestCalc(t *testing.T) {
	d := openCalc(t)
	ctx, g := t.Context(), d.Guest()
	do := func(a model.Action) { require.NoError(t, vmctl.Perform(ctx, d, a)) }
	find := func(name string) (found model.Control) {
		desktoptest.Eventually(t, "a control called "+name, func() bool {
			controls, _ := g.VisibleControls(ctx)
			at := slices.IndexFunc(controls, func(c model.Control) bool { return c.Name == name })
			if at >= 0 {
				found = controls[at]
			}
			return at >= 0
		})
		return found
	}
	copied := make(chan string, 8)
	d.Screen().OnClipboard(func(text string) { copied <- text })

	text := "a<=>b;c 你好 é ж " + desktoptest.Hanzi(60)
	require.NoError(t, g.Type(ctx, "x\t\t"+text+"\n"))
	sheet := find("Sheet Sheet1")
	assert.Equal(t, sheet, awaitFocus(t, g, "table"))

	at := image.Pt(sheet.Rect.X+200, sheet.Rect.Y+5)
	cell, err := g.ControlAt(ctx, at)
	require.NoError(t, err)
	assert.Equal(t, "C1", cell.Name)
	do(model.Action{Type: model.Click, X: at.X, Y: at.Y})
	do(model.Action{Type: model.Key, Keys: "ctrl+c"})
	desktoptest.Eventually(t, "a copy", func() bool { return len(copied) > 0 })
	assert.Equal(t, text, <-copied, "the text is exact, and the cell is where it is said to be")

	menu := find("Tools").Rect
	do(model.Action{Type: model.Click, X: menu.X + 5, Y: menu.Y + 5})
	item := find("Protect Spreadsheet Structure...")
	under, err := g.ControlAt(ctx, image.Pt(item.Rect.X+40, item.Rect.Y+5))
	require.NoError(t, err)
	assert.Equal(t, item, under)
	do(model.Action{Type: model.Click, X: item.Rect.X + 40, Y: item.Rect.Y + 5})
	assert.True(t, awaitFocus(t, g, "password text").Password)
}
