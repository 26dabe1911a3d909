package kit_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/stretchr/testify/assert"

	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/theme"
)

func show(t *testing.T, objects ...fyne.CanvasObject) *kittest.Window {
	w := kittest.New(t)
	w.SetContent(kit.Pad(20, 20, kit.Column(8, objects...)))
	return w
}

func TestToastsAndTooltipsLeaveTheKeyboardAndClicksAlone(t *testing.T) {
	taps, undone := 0, false
	entry, button := kit.NewEntry(""), kit.IconButton(theme.IconAdd, "Add one", func() { taps++ })
	w := show(t, entry, button)
	entry.Focus()
	w.ToastAction("Deleted it", "Undo", func() { undone = true })
	button.MouseIn(nil)
	w.Await("Add one")

	w.Type("still here")
	assert.Equal(t, "still here", entry.Text)
	test.TapCanvas(w.Window().Canvas(), fyne.CurrentApp().Driver().AbsolutePositionForObject(button).AddXY(5, 5))
	assert.Equal(t, 1, taps)
	assert.NotContains(t, w.Text(), "Add one")

	w.Tap("Undo")
	assert.True(t, undone)
	assert.NotContains(t, w.Text(), "Deleted it")
}

func TestGoShowsErrorsButNotCancellation(t *testing.T) {
	w := show(t)
	w.Fail(fmt.Errorf("stopped: %w", context.Canceled))
	assert.Empty(t, w.Text())
	w.Go(func(context.Context) error { return errors.New("the disk is full") }, func() { t.Error("then ran after an error") })
	w.Await("the disk is full")
}

func TestKeysFireOnlyForWhatIsShowing(t *testing.T) {
	taps := 0
	button, entry, greedy := kit.NewButton("Go", "", func() { taps++ }), kit.NewEntry(""), widget.NewEntry()
	box := container.NewStack(button)
	w := show(t, box, entry, greedy)
	scoped := kit.NewScoped(w)
	button.WithKeys(scoped, "ctrl+shift+g")
	fires := func() bool {
		before := taps
		w.Keys("ctrl+shift+g")
		return taps > before
	}
	assert.True(t, fires())
	entry.Focus()
	assert.True(t, fires(), "in an entry")
	w.Window().Canvas().Focus(greedy)
	assert.False(t, fires(), "in a widget that takes shortcuts")
	w.Window().Canvas().Unfocus()

	box.Hide()
	assert.False(t, fires(), "hidden")
	box.Show()
	kit.NewDialog(w, "Sure?", kit.Label(""), "", nil).Open(nil)
	assert.False(t, fires(), "under a dialog")
	w.Keys("escape")
	assert.True(t, fires())
	scoped.Close()
	assert.False(t, fires(), "after its scope")
}

func TestEntryHoldsASyncBackWhileTyping(t *testing.T) {
	var edits []string
	entry := kit.NewEntry("")
	entry.OnEdited = func(text string) { edits = append(edits, text) }
	w := show(t, entry)
	entry.Focus()
	w.Type("a")
	entry.Sync("theirs")
	assert.Equal(t, "a", entry.Text)
	w.Keys("escape")
	assert.Equal(t, "theirs", entry.Text)
	assert.Equal(t, []string{"a"}, edits)
}

func TestDialogStaysOpenOnAnError(t *testing.T) {
	entry := kit.NewEntry("")
	w := show(t)
	kit.NewDialog(w, "Name it", entry, "Save", func() error {
		if entry.Text == "" {
			return errors.New("it needs a name")
		}
		return nil
	}).Open(entry)
	w.Keys("return")
	assert.Contains(t, w.Text(), "it needs a name")
	w.Type("x")
	w.Keys("return")
	assert.NotContains(t, w.Text(), "Name it")
}

func TestLatestCancelsWhatItSupersedes(t *testing.T) {
	w := show(t)
	var latest kit.Latest[string]
	var shown []string
	started, cancelled := make(chan struct{}), make(chan struct{})
	keep := func(value string, _ error) { shown = append(shown, value) }
	latest.Load(func(ctx context.Context) (string, error) {
		close(started)
		<-ctx.Done()
		close(cancelled)
		return "old", nil
	}, keep)
	<-started
	latest.Load(func(context.Context) (string, error) { <-cancelled; return "new", nil }, keep)
	w.Until("the load", func() bool { return !latest.Loading() })
	assert.Equal(t, []string{"new"}, shown)
}

func TestSplitIsRemembered(t *testing.T) {
	w := kittest.New(t)
	w.SetContent(kit.HSplit("test", 0.5, kit.Label("a"), kit.Label("b")))
	grip := kittest.All[fyne.Draggable](w)[0]
	origin := fyne.CurrentApp().Driver().AbsolutePositionForObject(w.Host)
	grip.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: origin.AddXY(320, 10)}})
	grip.DragEnd()

	left := kit.Label("a")
	w.SetContent(kit.HSplit("test", 0.5, left, kit.Label("b")))
	assert.Equal(t, float32(320), left.Size().Width)
}
