package gesture

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// hand feeds a machine, 10 ms an event, and collects what comes out.
type hand struct {
	machine Machine
	now     time.Time
	actions []model.Action
	begun   int
}

func (h *hand) feed(e vmctl.Event) *hand {
	h.now = h.now.Add(10 * time.Millisecond)
	e.Time = h.now
	out := h.machine.Feed(e)
	h.actions = append(h.actions, out.Ended...)
	if out.Began.Type != "" {
		h.begun++
	}
	return h
}

func (h *hand) rest(d time.Duration) *hand { h.now = h.now.Add(d); return h }

func (h *hand) point(x, y int, down vmctl.Buttons) *hand {
	return h.feed(vmctl.Event{At: image.Pt(x, y), Buttons: down})
}

func (h *hand) click(x, y int, b vmctl.Buttons) *hand { return h.point(x, y, b).point(x, y, 0) }

func (h *hand) down(k vmctl.Keysym) *hand {
	return h.feed(vmctl.Event{Kind: vmctl.KeyEvent, Key: k, Down: true})
}

func (h *hand) up(k vmctl.Keysym) *hand { return h.feed(vmctl.Event{Kind: vmctl.KeyEvent, Key: k}) }

func (h *hand) tap(keys ...vmctl.Keysym) *hand {
	for _, k := range keys {
		h.down(k).up(k)
	}
	return h
}

func (h *hand) done() []model.Action { return append(h.actions, h.machine.Flush()...) }

func TestGestures(t *testing.T) {
	const left, right = vmctl.ButtonLeft, vmctl.ButtonRight
	type actions = []model.Action
	text := func(s string) model.Action { return model.Action{Type: model.Type, Text: s} }
	key := func(s string, n int) model.Action { return model.Action{Type: model.Key, Keys: s, Repeat: n} }
	click := model.Action{Type: model.Click, X: 5, Y: 6}
	for name, c := range map[string]struct {
		made *hand
		want actions
	}{
		"moves alone":       {new(hand).point(1, 1, 0).point(90, 90, 0), nil},
		"a shaky click":     {new(hand).point(5, 6, left).point(8, 4, left).point(7, 6, 0), actions{click}},
		"a long press":      {new(hand).point(5, 6, left).rest(time.Second).point(5, 6, 0), actions{click}},
		"two slow clicks":   {new(hand).click(5, 6, left).rest(time.Second).click(5, 6, left), actions{click, click}},
		"a double click":    {new(hand).click(5, 6, left).click(6, 6, left), actions{{Type: model.DoubleClick, X: 5, Y: 6}}},
		"four quick clicks": {new(hand).click(5, 6, left).click(5, 6, left).click(5, 6, left).click(5, 6, left), actions{{Type: model.TripleClick, X: 5, Y: 6}, click}},
		"left, then right":  {new(hand).click(5, 6, left).click(5, 6, right), actions{click, {Type: model.Click, X: 5, Y: 6, Button: "right"}}},
		"a click with keys": {new(hand).down(vmctl.KeyShiftR).down(vmctl.KeyCtrl).click(5, 6, left), actions{{Type: model.Click, X: 5, Y: 6, Keys: "ctrl+shift"}}},
		"a drag round a corner": {
			new(hand).point(0, 0, left).point(25, 1, left).point(50, 0, left).point(50, 40, 0),
			actions{{Type: model.Drag, ToX: 50, ToY: 40, Via: []model.Point{{X: 50}}}},
		},
		"a drag there and back": {
			new(hand).point(0, 0, left).point(50, 0, left).point(0, 0, 0), actions{{Type: model.Drag, Via: []model.Point{{X: 50}}}},
		},
		"a click that runs on into a drag": {
			new(hand).click(5, 6, left).point(5, 6, left).point(60, 6, 0), actions{click, {Type: model.Drag, X: 5, Y: 6, ToX: 60, ToY: 6}},
		},
		"a scroll that turns back": {
			new(hand).click(5, 6, vmctl.WheelDown).click(6, 6, vmctl.WheelDown).click(6, 6, vmctl.WheelUp),
			actions{{Type: model.Scroll, X: 5, Y: 6, DY: 2}, {Type: model.Scroll, X: 6, Y: 6, DY: -1}},
		},
		"text in any script": {
			new(hand).down(vmctl.KeyShift).tap('A').up(vmctl.KeyShift).tap(' ').feed(vmctl.Event{Kind: vmctl.TextEvent, Text: "你é"}).down('z').down('z').up('z'),
			actions{text("A 你ézz")},
		},
		"corrections stay keys": {
			new(hand).tap('a', 'b', vmctl.KeyBackspace, vmctl.KeyBackspace, 'c'), actions{text("ab"), key("backspace", 2), text("c")},
		},
		"Return and Tab end text": {
			new(hand).tap('a', vmctl.KeyTab, 'b', vmctl.KeyEnter, vmctl.KeyEnter),
			actions{text("a"), key("tab", 0), text("b"), key("enter", 0), key("enter", 0)},
		},
		"a held key":   {new(hand).down(vmctl.KeyTab).down(vmctl.KeyTab).down(vmctl.KeyTab), actions{key("tab", 3)}},
		"hotkeys":      {new(hand).down(vmctl.KeyCtrl).tap('c').down(vmctl.KeyShift).tap('S'), actions{key("ctrl+c", 0), key("ctrl+shift+s", 0)}},
		"shift+space":  {new(hand).down(vmctl.KeyShift).tap(' '), actions{key("shift+space", 0)}},
		"lone Alt":     {new(hand).tap(vmctl.KeyShift, vmctl.KeyAlt).down(vmctl.KeyAlt).tap('f').up(vmctl.KeyAlt), actions{key("alt", 0), key("alt+f", 0)}},
		"a long pause": {new(hand).tap('a').rest(time.Minute).tap('b'), actions{text("a"), text("b")}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, c.made.done()) })
	}
}

func TestExpireWaitsForAPossibleDoubleClick(t *testing.T) {
	h := new(hand).click(1, 1, vmctl.ButtonLeft)
	assert.Empty(t, h.machine.Expire(h.now.Add(MultiClick/2)))
	assert.Len(t, h.machine.Expire(h.now.Add(MultiClick)), 1)
}

// Whatever the input, no press, notch or key is lost or invented, and each action can be performed.
func TestEveryInputIsAccountedFor(t *testing.T) {
	keys := []vmctl.Keysym{'a', 'B', '+', ' ', vmctl.KeyEnter, vmctl.KeyBackspace, vmctl.KeyLeft, vmctl.KeyF1}
	modifiers := []vmctl.Keysym{vmctl.KeyCtrl, vmctl.KeyShift, vmctl.KeyShiftR}
	rapid.Check(t, func(t *rapid.T) {
		h, sent := new(hand), 0
		var down vmctl.Buttons
		for range rapid.IntRange(0, 80).Draw(t, "events") {
			switch rapid.IntRange(0, 5).Draw(t, "kind") {
			case 0:
				h.rest(time.Duration(rapid.IntRange(0, 1500).Draw(t, "ms")) * time.Millisecond)
			case 1:
				h.down(rapid.SampledFrom(keys).Draw(t, "key"))
				sent++
			case 2:
				h.up(rapid.SampledFrom(keys).Draw(t, "key"))
			case 3:
				h.feed(vmctl.Event{Kind: vmctl.KeyEvent, Key: rapid.SampledFrom(modifiers).Draw(t, "modifier"), Down: rapid.Bool().Draw(t, "down")})
			default:
				bit := vmctl.Buttons(1 << rapid.IntRange(0, 7).Draw(t, "button") & 0x7f)
				if down ^= bit; down&bit != 0 {
					sent++
				}
				h.point(rapid.IntRange(0, 12).Draw(t, "x"), rapid.IntRange(0, 12).Draw(t, "y"), down)
			}
		}
		actions, counted, drags := h.done(), 0, 0
		for _, a := range actions {
			require.NoError(t, vmctl.CheckAction(a, image.Pt(20, 20)))
			counted += map[model.ActionType]int{
				model.Click: 1, model.DoubleClick: 2, model.TripleClick: 3, model.Drag: 1,
				model.Scroll: max(a.DX, -a.DX, a.DY, -a.DY), model.Type: len(a.Text), model.Key: max(a.Repeat, 1),
			}[a.Type]
			if a.Type == model.Drag {
				drags++
			}
		}
		assert.Equal(t, sent, counted)
		assert.GreaterOrEqual(t, len(actions), h.begun)
		assert.LessOrEqual(t, len(actions), h.begun+drags)
	})
}

func TestTypedTextComesOutAsItWentIn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, h := rapid.StringMatching(`[ -~éж你\n\t]{0,40}`).Draw(t, "text"), new(hand)
		for _, r := range want {
			h.rest(time.Duration(rapid.IntRange(0, 1500).Draw(t, "ms")) * time.Millisecond).tap(vmctl.RuneKeysym(r))
		}
		var got strings.Builder
		for _, a := range h.done() {
			got.WriteString(a.Text + map[string]string{"enter": "\n", "tab": "\t"}[a.Keys])
		}
		assert.Equal(t, want, got.String())
	})
}

func TestASimplifiedPathStaysNearTheRealOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) image.Point {
			return image.Pt(rapid.IntRange(0, 40).Draw(t, "x"), rapid.IntRange(0, 40).Draw(t, "y"))
		}), 2, 50).Draw(t, "path")
		simple := simplify(path)
		assert.Equal(t, path[0], simple[0])
		assert.Equal(t, path[len(path)-1], simple[len(simple)-1])
		for _, p := range path {
			nearest := 1e9
			for i := 1; i < len(simple); i++ {
				nearest = min(nearest, fromSegment(p, simple[i-1], simple[i]))
			}
			assert.LessOrEqual(t, nearest, float64(pathTolerance))
		}
	})
}
