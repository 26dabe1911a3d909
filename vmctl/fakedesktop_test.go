package vmctl

import (
	"context"
	"fmt"
	"image"
	"time"
)

// fakeDesktop writes down its input, and takes its screen's changes from a channel.
type fakeDesktop struct {
	Desktop
	log       []string
	pressedAt image.Point
	pressed   time.Time
	changes   chan image.Rectangle
}

type fakeScreen struct {
	Input
	*fakeDesktop
}

type fakeGuest struct {
	Guest
	desktop *fakeDesktop
}

func newFakeDesktop() *fakeDesktop { return &fakeDesktop{changes: make(chan image.Rectangle)} }

func (d *fakeDesktop) Screen() Screen { return fakeScreen{fakeDesktop: d} }
func (d *fakeDesktop) Guest() Guest   { return fakeGuest{desktop: d} }

func (d *fakeDesktop) note(format string, args ...any) error {
	d.log = append(d.log, fmt.Sprintf(format, args...))
	return nil
}

// change draws each area after its delay, unless the context ends first.
func (d *fakeDesktop) change(ctx context.Context, area image.Rectangle, every time.Duration, times int) {
	for ; times > 0 && pause(ctx, every) == nil; times-- {
		select {
		case d.changes <- area:
		case <-ctx.Done():
		}
	}
}

func (g fakeGuest) Type(_ context.Context, text string) error { return g.desktop.note("type %s", text) }

func (s fakeScreen) Size() image.Point                       { return image.Pt(1920, 1080) }
func (s fakeScreen) Frame(*image.RGBA) (*image.RGBA, uint64) { return nil, 1 }
func (s fakeScreen) Flush(context.Context) error             { return s.note("flush") }
func (s fakeScreen) LastPress() (image.Point, time.Time)     { return s.pressedAt, s.pressed }

func (s fakeScreen) Changed(ctx context.Context, since uint64) (uint64, image.Rectangle, error) {
	select {
	case area, open := <-s.changes:
		if !open {
			return since, area, ErrLost
		}
		return since + 1, area, nil
	case <-ctx.Done():
		return since, image.Rectangle{}, ctx.Err()
	}
}

func (s fakeScreen) Key(key Keysym, down bool) error {
	if down {
		return s.note("+%s", KeyName(key))
	}
	return s.note("-%s", KeyName(key))
}

func (s fakeScreen) Pointer(at image.Point, down Buttons) error {
	if down != 0 {
		s.pressedAt, s.pressed = at, time.Now()
	}
	return s.note("%d,%d:%d", at.X, at.Y, down)
}
