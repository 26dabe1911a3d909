package recorder

import (
	"context"
	"image"
	"image/draw"
	"slices"
	"sync"
	"time"

	"deskstudio/model"
	"deskstudio/recorder/gesture"
	"deskstudio/recorder/match"
	"deskstudio/vmctl"
)

const (
	trailEvery = 50 * time.Millisecond
	trailBytes = 32 << 20 // older changes are forgotten
	// Changes this soon after a key or a click are its doing, wherever the pointer has gone since.
	ownEffect  = 200 * time.Millisecond
	hoverApart = 12 // a pointer this close to where it was has not moved on to anything else
)

// trail remembers what the screen's changes since the last step painted over, and where the pointer was.
// Undoing them shows whether a target was there all along, or came up under a hover, as a submenu does.
type trail struct {
	display vmctl.Display

	mu      sync.Mutex
	at      image.Point
	acted   time.Time
	since   uint64 // changes up to this version came before the last step
	changes []change
	size    int
}

type change struct {
	pointer image.Point
	covered *image.RGBA
}

func newTrail(display vmctl.Display) *trail { return &trail{display: display} }

// follow is told where the pointer is, and when a key or button was last used.
func (t *trail) follow(at image.Point, acted time.Time) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.at, t.acted = at, acted
}

func (t *trail) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changes, t.size, t.since = nil, 0, vmctl.Version(t.display)
}

func (t *trail) watch(ctx context.Context) {
	frame, seen := t.display.Frame(nil)
	var next *image.RGBA
	for {
		if _, _, err := t.display.Changed(ctx, seen); err != nil {
			return
		}
		t.mu.Lock()
		pointer := t.at
		t.mu.Unlock()
		var version uint64
		next, version = t.display.Frame(next)
		_, area, err := t.display.Changed(ctx, seen) // asked after the copy, so that it covers all that the copy holds
		if err == nil && !vmctl.IsCaret(area) {
			t.add(version, change{pointer, cut(frame, area)})
		}
		frame, next, seen = next, frame, version
		if sleep(ctx, trailEvery) != nil {
			return
		}
	}
}

func (t *trail) add(version uint64, c change) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if version <= t.since || time.Since(t.acted) < ownEffect {
		return
	}
	t.changes, t.size = append(t.changes, c), t.size+len(c.covered.Pix)
	for t.size > trailBytes {
		t.size -= len(t.changes[0].covered.Pix)
		t.changes = slices.Delete(t.changes, 0, 1)
	}
}

// hovers gives, in order, the places where the pointer has to be for a target to appear, when it starts at from.
func (t *trail) hovers(frame, target *image.RGBA, from image.Point) []image.Point {
	t.mu.Lock()
	defer t.mu.Unlock()
	var places []image.Point
	for end := len(t.changes); target != nil; {
		end = t.reveal(target, end)
		if end < 0 {
			break
		}
		at := t.changes[end].pointer
		if gesture.Near(at, from, hoverApart) || at.In(target.Rect.Inset(-gesture.Slop)) {
			break
		}
		places = append(places, at)
		target = cut(frame, pointerTarget(frame, at, model.Control{}))
	}
	slices.Reverse(places)
	return places
}

// reveal finds the change before end that brought the target on screen, or -1 if it was always there.
func (t *trail) reveal(target *image.RGBA, end int) int {
	pattern, then := match.New(target), cut(target, target.Rect)
	for i := end - 1; i >= 0; i-- {
		covered := t.changes[i].covered
		if !covered.Rect.Overlaps(then.Rect) {
			continue
		}
		draw.Draw(then, covered.Rect, covered, covered.Rect.Min, draw.Src)
		if pattern.At(then, then.Rect.Min) == match.Different {
			return i
		}
	}
	return -1
}
