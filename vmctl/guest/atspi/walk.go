package atspi

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"deskstudio/model"
)

const (
	maxDepth = 64
	maxNodes = 10_000
)

// frame finds the element that stands for a window, or else is not valid.
func (b *Bus) frame(ctx context.Context, window model.Window) node {
	best, bestScore := node{}, 0
	for _, frame := range b.frames(ctx, window.PID) {
		name, rect := property[string](ctx, b, frame, "Name"), b.extents(ctx, frame)
		state := b.states(ctx, frame)
		score := 0
		// Extents take in the title bar with some toolkits and not with others.
		for _, agrees := range []bool{name() == window.Title, bounds(window.Rect).In(rect().Inset(-2)), (state&stateActive != 0) == window.Active} {
			if score *= 2; agrees {
				score++
			}
		}
		if state&stateShowing != 0 && score > bestScore {
			best, bestScore = frame, score
		}
	}
	return best
}

// frames lists a process's top-level elements. No other program is asked anything, so a hung one delays nobody else.
func (b *Bus) frames(ctx context.Context, pid int) []node {
	var frames []node
	for _, program := range ask[[]node](ctx, b, node{registryName, rootPath}, accessible+".GetChildren")() {
		if b.pidOf(ctx, program.Program) == pid {
			frames = append(frames, b.children(ctx, program)...)
		}
	}
	return frames
}

type shown struct {
	placed
	states states
}

// showing lists the showing elements at and below root, parents first. Each level is asked for at once.
func (b *Bus) showing(ctx context.Context, root node) []shown {
	var visited atomic.Int32
	var visit func(parent placed, n node, depth int) []shown
	visit = func(parent placed, n node, depth int) []shown {
		if depth > maxDepth || visited.Add(1) > maxNodes {
			return nil
		}
		state := b.states(ctx, n)
		if state&stateShowing == 0 {
			return nil
		}
		self := shown{parent.place(n, b.extents(ctx, n)()), state}
		if state&stateManagesDescendants != 0 || b.hidesItems(ctx, self) {
			return []shown{self}
		}
		below := inParallel(b.children(ctx, n), func(child node) []shown { return visit(self.placed, child, depth+1) })
		return append([]shown{self}, slices.Concat(below...)...)
	}
	return visit(placed{}, root, 0)
}

// hidesItems tells a closed menu, and the second menu bar that LibreOffice keeps but never draws.
func (b *Bus) hidesItems(ctx context.Context, s shown) bool {
	closed := s.states&(stateSelectable|stateSelected) == stateSelectable
	return closed && b.role(ctx, s.node)() == roleMenu || s.area.Empty() && b.role(ctx, s.node)() == roleMenuBar
}

// inParallel keeps a few questions under way at a time: a program answers them one by one in any case.
func inParallel[In, Out any](items []In, do func(In) Out) []Out {
	results := make([]Out, len(items))
	slots := make(chan struct{}, 16)
	var group sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			results[i] = do(item)
			<-slots
		})
	}
	group.Wait()
	return results
}
