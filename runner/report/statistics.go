package report

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"deskstudio/model"
	"deskstudio/runner"
)

// Rate is a success rate. An error counts as no success, so with errors it is a lower bound.
type Rate struct {
	Name   string  `json:"name"`
	Pass   int     `json:"pass"`
	Fail   int     `json:"fail"`
	Errors int     `json:"errors"`
	Rate   float64 `json:"rate"`
	// Low and High are Wilson's 95% interval. Repeats of a task are not independent, so it is as wide as for one
	// episode of each task.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Episodes is how many were run.
func (r Rate) Episodes() int { return r.Pass + r.Fail + r.Errors }

// Headline is the rate in words, with the errors beside it.
func (r Rate) Headline() string {
	if r.Errors == 0 {
		return fmt.Sprintf("%s (%d of %d)", percent(r.Rate), r.Pass, r.Episodes())
	}
	noun := "errors"
	if r.Errors == 1 {
		noun = "error"
	}
	return fmt.Sprintf("at least %s (%d of %d), with %d %s", percent(r.Rate), r.Pass, r.Episodes(), r.Errors, noun)
}

func percent(share float64) string { return fmt.Sprintf("%g%%", math.Round(share*1000)/10) }

func rateOf(name string, results []runner.Result) Rate {
	r := Rate{Name: name}
	tasks := map[[2]string]bool{}
	for _, result := range results {
		tasks[[2]string{result.Task, result.Path}] = true
		switch result.Verdict {
		case model.VerdictPass:
			r.Pass++
		case model.VerdictFail:
			r.Fail++
		default:
			r.Errors++
		}
	}
	r.Rate = float64(r.Pass) / float64(len(results))
	r.Low, r.High = wilson(r.Rate, float64(len(tasks)))
	return r
}

func wilson(p, n float64) (low, high float64) {
	const z = 1.959964
	centre, spread := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (centre-spread)/(1+z*z/n)), min(1, (centre+spread)/(1+z*z/n))
}

// passAt is the mean over tasks of the chance that k of a task's episodes, drawn without replacement, hold a pass.
func passAt(byTask map[string][]runner.Result) []Point {
	fewest := math.MaxInt
	for _, results := range byTask {
		fewest = min(fewest, len(results))
	}
	points := make([]Point, fewest)
	for _, task := range slices.Sorted(maps.Keys(byTask)) {
		n, none := len(byTask[task]), 1.0
		misses := n - rateOf("", byTask[task]).Pass
		for k := range points {
			none *= float64(max(misses-k, 0)) / float64(n-k)
			points[k] = Point{At: k + 1, Rate: points[k].Rate + (1-none)/float64(len(byTask))}
		}
	}
	return points
}

func stepsOf(results []runner.Result) (steps Steps, budget []Point) {
	var judged, passed []int
	for _, r := range results {
		if r.Verdict != model.VerdictError {
			judged = append(judged, r.Steps)
		}
		if r.Verdict == model.VerdictPass {
			passed = append(passed, r.Steps)
		}
	}
	if len(judged) == 0 {
		return steps, nil
	}
	slices.Sort(judged)
	slices.Sort(passed)
	for i, turns := range passed {
		if i+1 == len(passed) || passed[i+1] != turns {
			budget = append(budget, Point{At: turns, Rate: float64(i+1) / float64(len(results))})
		}
	}
	return Steps{Median: judged[len(judged)/2], Mean: mean(judged), MeanOfPasses: mean(passed), Most: judged[len(judged)-1]}, budget
}

func mean(values []int) (mean float64) {
	for _, value := range values {
		mean += float64(value) / float64(len(values))
	}
	return mean
}
