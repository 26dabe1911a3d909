package vmctl

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"deskstudio/model"
)

// Perform does an action, and returns when the desktop has taken it in; the app may still be working on it.
// No key or button is left down, whatever happens. Ask, Done and Fail do nothing.
func Perform(ctx context.Context, d Desktop, a model.Action) error {
	screen := d.Screen()
	if err := CheckAction(a, screen.Size()); err != nil {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var err error
	switch {
	case a.Speaks():
		return nil
	case a.Type == model.Wait:
		return awaitChange(ctx, screen)
	case a.Type == model.Type:
		return typeText(ctx, d, a.Text)
	case a.Type == model.Key:
		err = pressKeys(ctx, d, a)
	default:
		err = point(ctx, d, a)
	}
	if err != nil {
		return err
	}
	return screen.Flush(ctx)
}

func pressKeys(ctx context.Context, d Desktop, a model.Action) error {
	keys, err := ParseKeys(a.Keys)
	if err != nil {
		return err
	}
	times := max(a.Repeat, 1)
	if r, ok := keys[0].Rune(); ok && r > unicode.MaxASCII && len(keys) == 1 {
		return typeText(ctx, d, strings.Repeat(string(r), times))
	}
	keys = withShift(keys)
	held, last := keys[:len(keys)-1], keys[len(keys)-1:]
	return holding(d.Screen(), held, func() error {
		for range times {
			if err := holding(d.Screen(), last, ctx.Err); err != nil {
				return err
			}
		}
		return nil
	})
}

// withShift makes a chord agree with itself: shift+a becomes shift+A, and ctrl+plus gains Shift.
// Servers differ in which of the two they believe.
func withShift(keys []Keysym) []Keysym {
	chord := make([]Keysym, 0, len(keys)+1)
	shifted := false
	for _, key := range keys {
		switch {
		case key == KeyShift || key == KeyShiftR:
			shifted = true
		case shifted:
			key = key.Shifted()
		case key.NeedsShift():
			chord, shifted = append(chord, KeyShift), true
		}
		chord = append(chord, key)
	}
	return chord
}

// holding presses the keys, does the work, and releases them in reverse even if it fails.
func holding(in Input, keys []Keysym, work func() error) (err error) {
	pressed := 0
	defer func() {
		for _, key := range slices.Backward(keys[:pressed]) {
			if released := in.Key(key, false); !errors.Is(err, ErrLost) {
				err = errors.Join(err, released)
			}
		}
	}()
	for _, key := range keys {
		if err := in.Key(key, true); err != nil {
			return err
		}
		pressed++
	}
	return work()
}

// pause is for the few things that apps tell apart by the clock alone.
func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}
