package liveview

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"deskstudio/vmctl"
)

// blinkPatience is how long a skipped change waits for the next blink, before it is shown after all.
const blinkPatience = 2 * time.Second

var guestFrames sync.Pool // of *image.RGBA; dragging a window's edge starts many streams

// stream follows a display off the UI thread, and scales what changes to one size. It is one frame ahead at most.
type stream struct {
	display vmctl.Display
	size    image.Point
	notify  func(guestResized bool)
	stop    context.CancelFunc

	ready  chan image.Rectangle // what has changed in scaled, which is then the taker's until it signals taken
	taken  chan struct{}
	scaled *image.RGBA

	guest  *image.RGBA
	filter *boxFilter
}

func startStream(display vmctl.Display, size image.Point, notify func(guestResized bool)) *stream {
	ctx, stop := context.WithCancel(context.Background())
	s := &stream{
		display: display, size: size, notify: notify, stop: stop,
		ready: make(chan image.Rectangle, 1), taken: make(chan struct{}, 1),
	}
	s.guest, _ = guestFrames.Get().(*image.RGBA)
	go s.run(ctx, display.Size())
	return s
}

// take hands over the next frame, if there is one. The function must not keep the image.
func (s *stream) take(use func(scaled *image.RGBA, changed image.Rectangle)) {
	select {
	case changed := <-s.ready:
		use(s.scaled, changed)
		s.taken <- struct{}{}
	default:
	}
}

// run ends with the context or the display, whose last picture then stays.
func (s *stream) run(ctx context.Context, guestSize image.Point) {
	defer func() { guestFrames.Put(s.guest) }()
	var (
		seen    uint64
		blink   blinkWatch
		pending image.Rectangle
	)
	s.guest, seen = s.display.Frame(s.guest)
	for {
		s.ready <- s.scale(pending)
		s.notify(s.guest.Rect.Max != guestSize)
		guestSize = s.guest.Rect.Max
		select {
		case <-s.taken:
		case <-ctx.Done():
			return
		}
		var err error
		if seen, pending, err = s.nextChange(ctx, seen, &blink); err != nil {
			return
		}
		// This may be newer than seen. What is newer is reported again, and scaled then.
		s.guest, _ = s.display.Frame(s.guest)
		blink.shown(s.guest)
	}
}

// nextChange waits for a change that is worth painting the window for.
func (s *stream) nextChange(ctx context.Context, seen uint64, blink *blinkWatch) (uint64, image.Rectangle, error) {
	seen, pending, err := s.display.Changed(ctx, seen)
	for area := pending; err == nil && blink.skips(area); pending = pending.Union(area) {
		patient, cancel := context.WithTimeout(ctx, blinkPatience)
		var newer uint64
		newer, area, err = s.display.Changed(patient, seen)
		cancel()
		if errors.Is(err, context.DeadlineExceeded) {
			*blink = blinkWatch{}
			return seen, pending, nil
		}
		seen = newer
	}
	return seen, pending, err
}

// scale brings an area of the guest's frame into scaled, and gives the area there. It never enlarges: GL does that.
func (s *stream) scale(area image.Rectangle) image.Rectangle {
	if from := s.guest.Rect.Max; s.filter == nil || s.filter.from != from {
		to := image.Pt(min(s.size.X, from.X), min(s.size.Y, from.Y))
		s.filter, s.scaled, area = newBoxFilter(from, to), image.NewRGBA(image.Rectangle{Max: to}), s.guest.Rect
	}
	return s.filter.apply(s.scaled, s.guest, area)
}
