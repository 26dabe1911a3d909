package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/assist"
	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/theme"
)

func open(t testing.TB) (*kittest.Window, *Editor) {
	w, e := kittest.New(t), New("an expression")
	w.SetContent(kit.Pad(440, 20, kit.Column(0, e)))
	e.Focus()
	return w, e
}

func keys(w *kittest.Window, all string) {
	for key := range strings.FieldsSeq(all) {
		w.Keys(key)
	}
}

func TestEditing(t *testing.T) {
	w, e := open(t)
	clipboard := fyne.CurrentApp().Clipboard()
	w.Type(`名称 == "你好" and x`)
	keys(w, "ctrl+backspace ctrl+backspace backspace left backspace")
	assert.Equal(t, `名称 == "你"`, e.Text())
	keys(w, "ctrl+z")
	assert.Equal(t, `名称 == "你好"`, e.Text())
	keys(w, "ctrl+shift+z home ctrl+shift+right")
	e.TypedShortcut(&fyne.ShortcutCut{Clipboard: clipboard})
	keys(w, "end")
	e.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	assert.Equal(t, ` == "你"名称`, e.Text())

	e.TypedShortcut(&fyne.ShortcutSelectAll{})
	w.Type("all(")
	keys(w, "return")
	w.Type("rows,")
	keys(w, "return up")
	e.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	keys(w, "end")
	assert.Equal(t, "all(\n  rows,\n  ", e.Text())
	assert.Equal(t, "rows,", e.selected())
}

func TestTheMouseSelects(t *testing.T) {
	_, e := open(t)
	e.Sync(`"你好" + frozen_rows`)
	over := func(at int) fyne.PointEvent { return fyne.PointEvent{Position: e.page.point(at).AddXY(1, 5)} }
	e.MouseDown(&desktop.MouseEvent{PointEvent: over(1), Button: desktop.MouseButtonPrimary})
	e.Dragged(&fyne.DragEvent{PointEvent: over(3)})
	assert.Equal(t, "你好", e.selected())

	e.clicks = clicks{count: 1, place: 9, last: e.clicks.last.AddDate(1, 0, 0)}
	e.MouseDown(&desktop.MouseEvent{PointEvent: over(9), Button: desktop.MouseButtonPrimary})
	assert.Equal(t, "frozen_rows", e.selected())
}

func TestCompletionAndHelp(t *testing.T) {
	w, e := open(t)
	var help assist.Help
	e.Assistant = func() *assist.Assistant { return assist.New(&model.Task{}, evaldsl.Evidence{}) }
	e.OnHelp = func(h assist.Help) { help = h }
	w.Type(`file("a").`)
	w.Await("executable")
	w.Type("ex") // and Tab comes before the list for that
	keys(w, "tab")
	assert.Equal(t, `file("a").executable`, e.Text())
	assert.NotContains(t, w.Text(), "executable")
	w.Until("the help", func() bool { return help.Title == "executable" })
	keys(w, "ctrl+z")
	assert.Equal(t, `file("a").ex`, e.Text())
}

func TestAProblemIsUnderlinedUntilTheTextChanges(t *testing.T) {
	w, e := open(t)
	underlines := func() (found []float32) {
		for _, rect := range kittest.All[*canvas.Rectangle](w) {
			if rect.FillColor == theme.Color(theme.Danger) {
				found = append(found, rect.Position().X)
			}
		}
		return found
	}
	w.Type("1 + nope")
	e.SetProblems(model.Problems{{Source: "1 + nope", From: 4, To: 8}, {Source: "older", From: 0, To: 2}})
	assert.Equal(t, []float32{round(e.page.point(4).X)}, underlines())
	w.Type("s")
	assert.Empty(t, underlines())
}

func TestAnyKeysCanBeUndoneAndEveryPlaceIsReached(t *testing.T) {
	w, e := open(t)
	rapid.Check(t, func(t *rapid.T) {
		w.Window().Canvas().Unfocus()
		e.Sync("")
		e.Sync("start")
		e.Focus()
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			w.Keys(rapid.SampledFrom(strings.Fields("left right up down home end return backspace delete ctrl+shift+left ctrl+delete")).Draw(t, "key"))
			e.Insert(rapid.SampledFrom([]string{"", "你好", `").a `, "\t`\r\n", strings.Repeat("long", 20)}).Draw(t, "text"))
		}
		for at := range len(e.text) + 1 {
			require.Equal(t, at, e.page.place(e.page.point(at).AddXY(0, 1)))
		}
		for len(e.done) > 0 {
			w.Keys("ctrl+z")
		}
		require.Equal(t, "start", e.Text())
	})
}

func BenchmarkKeyInFiftyLines(b *testing.B) {
	w, e := open(b)
	e.Sync(strings.Repeat(`orders.cells["A1"].value == 12 and`+"\n", 50))
	for b.Loop() {
		w.Type("x")
		w.Keys("backspace")
	}
}
