package helpers

import (
	"errors"
	"fmt"
	"math"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/lang"
)

func tolerances() []*lang.Function {
	return []*lang.Function{
		{
			Name: "near", Params: "a, b, tolerance", Do: near,
			Help:    "Whether two numbers differ by no more than the tolerance.",
			Example: `near(json("~/settings.json").scale, 1.3, 0.05)`,
		},
		{
			Name: "near_percent", Params: "a, b, percent", Do: nearPercent,
			Help:    "Whether a differs from b by no more than that percentage of b.",
			Example: `near_percent(1030, 1000, 5) and not near_percent(1060, 1000, 5)`,
		},
		{
			Name: "all_near", Params: "list, other, tolerance", Do: allNear,
			Help:    "Whether two lists of numbers are of one length, and each pair is within the tolerance.",
			Example: `all_near([0.999, 2.001, 3], [1, 2, 3], 0.01)`,
		},
	}
}

var errNegative = errors.New("the tolerance is negative")

func within(a, b, tolerance float64) bool {
	return math.Abs(a-b) <= tolerance || facts.SameNumber(min(a, b)+tolerance, max(a, b))
}

func near(call *lang.Call, a, b, tolerance float64) (bool, error) {
	if tolerance < 0 {
		return false, errNegative
	}
	if within(a, b, tolerance) {
		return true, nil
	}
	call.Mismatch("", facts.NumberText(b)+" ± "+facts.NumberText(tolerance), facts.NumberText(a))
	return false, nil
}

func nearPercent(call *lang.Call, a, b, percent float64) (bool, error) {
	if percent < 0 {
		return false, errNegative
	}
	return near(call, a, b, math.Abs(b)*percent/100)
}

func allNear(call *lang.Call, list, other []float64, tolerance float64) (bool, error) {
	switch {
	case tolerance < 0:
		return false, errNegative
	case len(list) != len(other):
		call.Mismatch("", fmt.Sprint(len(other), " numbers"), fmt.Sprint(len(list), " numbers"))
		return false, nil
	case len(list) == 0:
		return false, fault.Absent("the lists are empty")
	}
	for i := range list {
		if !within(list[i], other[i], tolerance) {
			call.Mismatch("", fmt.Sprintf("%s ± %s at [%d]", facts.NumberText(other[i]), facts.NumberText(tolerance), i), facts.NumberText(list[i]))
			return false, nil
		}
	}
	return true, nil
}
