package vmctl

import (
	"context"
	"time"
)

// Slow is a Provider whose desktops may need longer than usual, as under software emulation.
type Slow interface {
	// Patience is the factor for every deadline, 1 or more.
	Patience() int
}

type patienceKey struct{}

// WithPatience makes the waits under the context last that many times longer.
func WithPatience(ctx context.Context, factor int) context.Context {
	return context.WithValue(ctx, patienceKey{}, time.Duration(max(factor, 1)))
}

// WithPatienceOf is WithPatience for work on the provider's desktops.
func WithPatienceOf(ctx context.Context, provider Provider) context.Context {
	if slow, ok := provider.(Slow); ok {
		return WithPatience(ctx, slow.Patience())
	}
	return ctx
}

// Stretch lengthens a time by the context's patience.
func Stretch(ctx context.Context, d time.Duration) time.Duration {
	if factor, ok := ctx.Value(patienceKey{}).(time.Duration); ok {
		return d * factor
	}
	return d
}
