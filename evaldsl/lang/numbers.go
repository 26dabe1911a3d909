package lang

import (
	"errors"
	"fmt"
	"math"

	"github.com/expr-lang/expr/vm/runtime"

	"deskstudio/evaldsl/facts"
)

// maxExact is the largest whole number that a float64 holds exactly.
const maxExact = 1 << 53

// operandError is a fault in one operand, and so in the state that that operand came from.
type operandError struct {
	index int
	error
}

func (e *operandError) Unwrap() error { return e.error }

func notA(what string, args []any, i int) error {
	return &operandError{i, fmt.Errorf("%s is not %s", facts.Brief(args[i]), what)}
}

func whole(value any) (int, error) {
	n, ok := facts.Number(value)
	if !ok || !facts.SameNumber(n, math.Round(n)) || math.Abs(n) > maxExact {
		return 0, fmt.Errorf("%s is not a whole number", facts.Brief(value))
	}
	return int(math.Round(n)), nil
}

// numbers gives both operands as numbers. Unless they are two texts or involve time, anything else is a fault.
func numbers(args []any, textToo bool) (a, b float64, ok bool, err error) {
	a, okA := facts.Number(args[0])
	b, okB := facts.Number(args[1])
	if okA && okB {
		return a, b, true, nil
	}
	ka, kb := facts.KindOf(args[0]), facts.KindOf(args[1])
	timed := func(k facts.Kind) bool { return k == facts.KindTime || k == facts.KindDuration }
	switch {
	case textToo && ka == facts.KindText && kb == ka, timed(ka), timed(kb):
		return 0, 0, false, nil
	case textToo && ka == facts.KindText && !okB:
		err = notA("text", args, 1)
	case textToo && kb == facts.KindText && !okA:
		err = notA("text", args, 0)
	case okA:
		err = notA("a number", args, 1)
	default:
		err = notA("a number", args, 0)
	}
	return 0, 0, false, err
}

func order(operator string, args []any) (any, error) {
	a, b, numeric, err := numbers(args, true)
	switch {
	case err != nil:
		return nil, err
	case facts.Equal(args[0], args[1]):
		return len(operator) == 2, nil
	case numeric && operator[0] == '<':
		return a < b, nil
	case numeric:
		return a > b, nil
	case operator[0] == '<':
		return runtime.Less(args[0], args[1]), nil
	}
	return runtime.More(args[0], args[1]), nil
}

func arithmetic(f *frame, operator string, args []any) (any, error) {
	a, b, numeric, err := numbers(args, operator == "+")
	if err != nil {
		return nil, err
	}
	if !numeric {
		return otherArithmetic(f, operator, args)
	}
	if b == 0 && (operator == "/" || operator == "%") {
		return nil, &operandError{1, errors.New("division by zero")}
	}
	_, intA := args[0].(int)
	_, intB := args[1].(int)
	integral := intA && intB
	var n float64
	switch operator {
	case "+":
		n = a + b
	case "-":
		n = a - b
	case "*":
		n = a * b
	case "%":
		n = math.Mod(a, b)
	case "/":
		n, integral = a/b, false
	default:
		n, integral = math.Pow(a, b), false
	}
	switch {
	case math.IsNaN(n):
		return nil, errors.New("the result is not a number")
	case integral && math.Abs(n) <= maxExact: // a larger one stays a float, and so cannot wrap around
		return int(n), nil
	}
	return n, nil
}

func otherArithmetic(f *frame, operator string, args []any) (any, error) {
	switch operator {
	case "+":
		left, _ := args[0].(string)
		right, _ := args[1].(string)
		if err := f.spend((len(left) + len(right)) / bytesPerItem); err != nil {
			return nil, err
		}
		return runtime.Add(args[0], args[1]), nil
	case "-":
		return runtime.Subtract(args[0], args[1]), nil
	case "*":
		return runtime.Multiply(args[0], args[1]), nil
	}
	return nil, fmt.Errorf("%s does not apply to times", operator)
}

// integers is the operator `..`.
func integers(f *frame, args []any) (any, error) {
	var bounds [2]int
	for i := range bounds {
		var err error
		if bounds[i], err = whole(args[i]); err != nil {
			return nil, &operandError{i, err}
		}
	}
	if err := f.spend(max(0, bounds[1]-bounds[0]+1)); err != nil {
		return nil, err
	}
	return runtime.MakeRange(bounds[0], bounds[1]), nil
}

// total adds a list up with Neumaier's compensation, so that a long column is still right to 15 digits.
func total(_ *frame, args []any) (any, error) {
	items, err := facts.Items(args[0])
	var sum, lost float64
	for _, item := range items {
		n, ok := facts.Number(item)
		if !ok {
			return nil, fmt.Errorf("%s is not a number", facts.Brief(item))
		}
		next := sum + n
		if math.Abs(sum) >= math.Abs(n) {
			lost += sum - next + n
		} else {
			lost += n - next + sum
		}
		sum = next
	}
	return sum + lost, err
}
