package vmctl

import (
	"context"
	"image"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func TestWaitingForTheScreen(t *testing.T) {
	const ms = time.Millisecond
	caret, dialog := image.Rect(10, 10, 12, 30), image.Rect(0, 0, 400, 300)
	settle := func(ctx context.Context, d Desktop) error { return Settle(ctx, d.Screen(), 100*ms, time.Second) }
	wait := func(ctx context.Context, d Desktop) error { return Perform(ctx, d, model.Action{Type: model.Wait}) }
	for name, test := range map[string]struct {
		do      func(context.Context, Desktop) error
		area    image.Rectangle
		changes int // one each 30 ms
		want    time.Duration
	}{
		"a caret is quiet":           {settle, caret, 1000, 100 * ms},
		"quiet follows the last":     {settle, dialog, 5, 250 * ms},
		"a video runs out":           {settle, dialog, 1000, time.Second},
		"wait on a still screen":     {wait, caret, 1000, waitForChange},
		"wait ends once it settles ": {wait, dialog, 2, 60*ms + waitQuiet},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d, start := newFakeDesktop(), time.Now()
				go d.change(t.Context(), test.area, 30*ms, test.changes)
				require.NoError(t, test.do(t.Context(), d))
				assert.Equal(t, test.want, time.Since(start))
			})
		})
	}
}

func TestSettleReportsALostDesktopAndACancel(t *testing.T) {
	d := newFakeDesktop()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, Settle(ctx, d.Screen(), time.Hour, time.Hour), context.Canceled)
	close(d.changes)
	require.ErrorIs(t, Settle(t.Context(), d.Screen(), time.Hour, time.Hour), ErrLost)
}
