package vmctl

import (
	"context"
	"image"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestPerformSendsEachAction(t *testing.T) {
	for _, test := range []struct {
		action model.Action
		want   string
	}{
		{model.Action{Type: model.Move, X: 1, Y: 2}, "1,2:0 flush"},
		{model.Action{Type: model.Click, Button: "right"}, "0,0:0 0,0:4 0,0:0 flush"},
		{model.Action{Type: model.Click, Keys: "ctrl+shift"}, "+ctrl +shift 0,0:0 0,0:1 0,0:0 -shift -ctrl flush"},
		{model.Action{Type: model.DoubleClick}, "0,0:0 0,0:1 0,0:0 0,0:1 0,0:0 flush"},
		{model.Action{Type: model.TripleClick}, "0,0:0 0,0:1 0,0:0 0,0:1 0,0:0 0,0:1 0,0:0 flush"},
		{model.Action{Type: model.Scroll, DY: 2, DX: -1}, "0,0:0 0,0:16 0,0:0 0,0:16 0,0:0 0,0:32 0,0:0 flush"},
		{model.Action{Type: model.Key, Keys: "Ctrl+Z", Repeat: 2}, "+ctrl +z -z +z -z -ctrl flush"},
		{model.Action{Type: model.Key, Keys: "ctrl+shift+s"}, "+ctrl +shift +S -S -shift -ctrl flush"},
		{model.Action{Type: model.Key, Keys: "ctrl++"}, "+ctrl +shift +plus -plus -shift -ctrl flush"},
		{model.Action{Type: model.Key, Keys: "super"}, "+super -super flush"},
		{model.Action{Type: model.Key, Keys: "é"}, "flush type é flush"},
		{model.Action{Type: model.Type, Text: "你好"}, "flush type 你好"},
		{model.Action{Type: model.Done}, ""},
	} {
		d := newFakeDesktop()
		require.NoError(t, Perform(t.Context(), d, test.action))
		assert.Equal(t, test.want, strings.Join(d.log, " "))
	}
}

func TestPerformRefusesBeforeSendingAnything(t *testing.T) {
	for want, action := range map[string]model.Action{
		`unknown key "hyperspace"`:    {Type: model.Key, Keys: "ctrl+hyperspace"},
		`unknown key "warp"`:          {Type: model.Click, Keys: "warp"},
		`unknown action type "dance"`: {Type: "dance"},
		`unknown button "fourth"`:     {Type: model.Click, Button: "fourth"},
		"1920, 0 is off the":          {Type: model.Click, X: 1920},
		"0, -1 is off the":            {Type: model.Drag, Via: []model.Point{{Y: -1}}},
		"repeat is 1000000":           {Type: model.Key, Keys: "a", Repeat: 1e6},
		"-1000000 notches":            {Type: model.Scroll, DY: -1e6},
	} {
		d := newFakeDesktop()
		require.ErrorContains(t, Perform(t.Context(), d, action), want)
		assert.Empty(t, d.log)
	}
}

func TestOnlyASecondClickOnOneSpotWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, start := newFakeDesktop(), time.Now()
		require.NoError(t, Perform(t.Context(), d, model.Action{Type: model.Click, X: 10}))
		require.NoError(t, Perform(t.Context(), d, model.Action{Type: model.DoubleClick, X: 100}))
		assert.Zero(t, time.Since(start))
		require.NoError(t, Perform(t.Context(), d, model.Action{Type: model.Click, X: 102}))
		assert.Equal(t, doubleClickTime, time.Since(start))
	})
}

func TestACancelledDragLetsGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFakeDesktop()
		ctx, cancel := context.WithTimeout(t.Context(), dragRest+dragPace/2)
		defer cancel()
		err := Perform(ctx, d, model.Action{Type: model.Drag, ToX: 160, Keys: "ctrl"})
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Equal(t, "+ctrl 0,0:0 0,0:1 flush 16,0:1 flush 16,0:0 -ctrl", strings.Join(d.log, " "))
	})
}

func TestDragsPassThroughTheirPoints(t *testing.T) {
	for _, path := range [][]image.Point{
		{{0, 0}, {8, 0}},
		{{1919, 1079}, {0, 0}},
		{{5, 5}, {300, 5}, {300, 5}, {301, 400}},
	} {
		motions := dragMotions(path)
		assert.Subset(t, motions, path)
		assert.Equal(t, path[len(path)-1], motions[len(motions)-1])
		assert.Greater(t, len(motions), 4)
		assert.Less(t, len(motions), 2*dragSteps)
	}
}

func TestSendKeepsTextBehindEarlierInput(t *testing.T) {
	d := newFakeDesktop()
	for _, e := range []Event{
		{Kind: PointerEvent, Buttons: ButtonLeft}, {Kind: TextEvent, Text: "ж"}, {Kind: KeyEvent, Key: 'a', Down: true},
	} {
		require.NoError(t, Send(t.Context(), d, e))
	}
	assert.Equal(t, []string{"0,0:1", "flush", "type ж", "+a"}, d.log)
}
