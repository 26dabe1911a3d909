package liveview

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"sync"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"deskstudio/vmctl"
)

// fakeScreen is a picture that a test draws on.
type fakeScreen struct {
	vmctl.Input
	mu      sync.Mutex
	pixels  *image.RGBA
	changes []image.Rectangle
	newer   chan struct{}
	copies  int // calls of Frame

	offered []string
	stall   chan struct{} // if set, SetClipboard waits for it
	copied  func(string)
}

func newFakeScreen(width, height int) *fakeScreen {
	s := &fakeScreen{newer: make(chan struct{})}
	s.resize(width, height)
	return s
}

func (s *fakeScreen) resize(width, height int) {
	s.mu.Lock()
	s.pixels = image.NewRGBA(image.Rect(0, 0, width, height))
	s.mu.Unlock()
	s.fill(image.Rect(0, 0, width, height), color.White)
}

func (s *fakeScreen) fill(area image.Rectangle, c color.Color) {
	s.mu.Lock()
	defer s.mu.Unlock()
	draw.Draw(s.pixels, area, image.NewUniform(c), image.Point{}, draw.Src)
	s.changes = append(s.changes, area)
	close(s.newer)
	s.newer = make(chan struct{})
}

func (s *fakeScreen) Size() image.Point {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.pixels.Rect.Max
}

func (s *fakeScreen) Frame(*image.RGBA) (*image.RGBA, uint64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.copies++
	return &image.RGBA{Pix: slices.Clone(s.pixels.Pix), Stride: s.pixels.Stride, Rect: s.pixels.Rect}, uint64(len(s.changes))
}

func (s *fakeScreen) Changed(ctx context.Context, since uint64) (uint64, image.Rectangle, error) {
	for {
		s.mu.Lock()
		changes, newer := s.changes, s.newer
		s.mu.Unlock()
		var area image.Rectangle
		for _, change := range changes[since:] {
			area = area.Union(change)
		}
		if !area.Empty() {
			return uint64(len(changes)), area, nil
		}
		select {
		case <-newer:
		case <-ctx.Done():
			return since, area, ctx.Err()
		}
	}
}

func (s *fakeScreen) OnClipboard(copied func(string)) { s.copied = copied }

func (s *fakeScreen) SetClipboard(text string) error {
	if s.stall != nil {
		<-s.stall
	}
	s.offered = append(s.offered, text)
	return nil
}

// fixture is a view of a 1920x1080 screen, in a window of the test driver.
type fixture struct {
	*View
	guest  *fakeScreen
	window fyne.Window
	events []string
}

func newFixture(t *testing.T, width, height float32) *fixture {
	test.NewTempApp(t)
	f := &fixture{View: New(), guest: newFakeScreen(1920, 1080)}
	f.window = test.NewTempWindow(t, container.NewStack(f.View))
	f.window.SetPadded(false)
	f.window.Resize(fyne.NewSize(width, height))
	f.SetScreen(f.guest)
	t.Cleanup(func() { f.SetScreen(nil) })
	f.OnInput = func(e vmctl.Event) { f.events = append(f.events, describe(e)) }
	return f
}

// sent gives the input since the last call.
func (f *fixture) sent() string {
	defer func() { f.events = nil }()
	return strings.Join(f.events, " ")
}

func describe(e vmctl.Event) string {
	switch {
	case e.Kind == vmctl.PointerEvent:
		return fmt.Sprintf("%d,%d:%d", e.At.X, e.At.Y, e.Buttons)
	case e.Kind == vmctl.TextEvent:
		return "'" + e.Text + "'"
	case e.Down:
		return "+" + vmctl.KeyName(e.Key)
	default:
		return "-" + vmctl.KeyName(e.Key)
	}
}
