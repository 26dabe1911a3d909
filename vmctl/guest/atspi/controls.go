package atspi

import (
	"context"
	"image"
	"slices"

	"deskstudio/model"
)

// ControlAt is the innermost control of the window at a point of the screen.
func (b *Bus) ControlAt(ctx context.Context, window model.Window, at image.Point) model.Control {
	frame := b.frame(ctx, window)
	if !frame.valid() {
		return model.Control{}
	}
	return b.describe(ctx, b.descend(ctx, frame, at))
}

// PopupControlAt is the control at a point of a process's open menu or list, whose bounds are given. A popup's
// items hang in the tree under what opened them, where asking for a point finds only what the popup covers.
func (b *Bus) PopupControlAt(ctx context.Context, popup model.Window, at image.Point) model.Control {
	var found model.Control
	for _, frame := range b.frames(ctx, popup.PID) {
		for _, control := range b.controls(ctx, frame) {
			area := bounds(control.Rect)
			if at.In(area) && area.In(bounds(popup.Rect)) && (!isItem(found) || isItem(control)) {
				found = control
			}
		}
	}
	return found
}

func isItem(control model.Control) bool {
	return slices.Contains([]string{"menu", "menu item", "check menu item", "radio menu item"}, control.Role)
}

// Focused is the control of the active window that has the keyboard.
func (b *Bus) Focused(ctx context.Context, window model.Window) model.Control {
	frame := b.frame(ctx, window)
	if !frame.valid() {
		return model.Control{}
	}
	// A large window is slow to search, and its program's last word is good if it still holds. A dialog is always
	// searched, since what lies under it may go on claiming the focus.
	last := b.lastFocus(frame.Program)
	if last.valid() && !window.Dialog && b.states(ctx, last)&stateFocused != 0 {
		return b.describe(ctx, b.locate(ctx, frame, last))
	}
	var found model.Control
	var holder node
	for _, s := range b.showing(ctx, frame) {
		if s.states&stateFocused != 0 && !found.Password {
			found, holder = b.describe(ctx, s.placed), s.node
		}
	}
	if holder.valid() {
		b.correctFocus(last, holder)
	}
	return found
}

// Visible lists the window's showing controls, parents first, without the nameless boxes that only arrange others.
// The cells of a sheet and the rows of a long list are left out; ControlAt finds them.
func (b *Bus) Visible(ctx context.Context, window model.Window) []model.Control {
	frame := b.frame(ctx, window)
	if !frame.valid() {
		return nil
	}
	return b.controls(ctx, frame)
}

func (b *Bus) controls(ctx context.Context, root node) []model.Control {
	controls := inParallel(b.showing(ctx, root), func(s shown) model.Control { return b.describe(ctx, s.placed) })
	return slices.DeleteFunc(controls, func(c model.Control) bool {
		return bounds(c.Rect).Empty() || c.Name == "" && slices.Contains([]string{"filler", "panel", "separator"}, c.Role)
	})
}
