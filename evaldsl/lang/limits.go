package lang

import (
	"errors"
	"fmt"
	"time"

	"deskstudio/evaldsl/fault"
)

// Limits bounds one expression. Steps and Items do not depend on the machine; Time catches what they cannot see,
// such as a long search in each turn of a loop. Reading a state does not count towards any of them.
type Limits struct {
	Steps int // operations
	Items int // list items made, with text counted at bytesPerItem
	Time  time.Duration
}

// DefaultLimits leaves room to go through a million cells several times.
func DefaultLimits() Limits {
	return Limits{Steps: 50_000_000, Items: 10_000_000, Time: 30 * time.Second}
}

const bytesPerItem = 16

var errMemory = errors.New("the expression is past its memory limit")

func (f *frame) step() error {
	const stepsPerLook = 32
	if f.steps++; f.steps%stepsPerLook != 1 {
		return nil
	}
	switch limits := f.run.limits; {
	case f.run.ctx.Err() != nil:
		return fault.Undecided(f.run.ctx.Err())
	case f.steps > limits.Steps:
		return fmt.Errorf("the expression is past its limit of %d steps", limits.Steps)
	case time.Until(f.deadline) < 0:
		return fmt.Errorf("the expression is past its time limit of %v", limits.Time)
	}
	return nil
}

// offClock stops the expression's clock until the function that it returns is called.
func (f *frame) offClock() func() {
	left := time.Until(f.deadline)
	return func() { f.deadline = time.Now().Add(left) }
}

func (f *frame) spend(items int) error {
	if f.items += items; f.items >= f.run.limits.Items {
		return errMemory
	}
	return nil
}

// bounded passes on a list or map that the expression has built, unless it is too large when written out.
// One that holds another many times over takes little memory, but comparing or printing it would never end.
func bounded(f *frame, args []any) (any, error) {
	if room(args[0], f.run.limits.Items, maxNesting) < 0 {
		return nil, errMemory
	}
	return args[0], nil
}

const maxNesting = 10_000

// room is what is left of items after value, or a negative number.
func room(value any, items, depth int) int {
	if items--; depth == 0 {
		return -1
	}
	switch v := value.(type) {
	case string:
		items -= len(v) / bytesPerItem
	case []int:
		items -= len(v)
	case []string:
		items -= len(v)
	case []any:
		for i := 0; i < len(v) && items >= 0; i++ {
			items = room(v[i], items, depth-1)
		}
	case map[string]any:
		for _, item := range v {
			if items = room(item, items, depth-1); items < 0 {
				break
			}
		}
	}
	return items
}
