// Package report sums up a folder of results, and writes that as HTML, CSV and JUnit. It may import model and runner.
package report

import (
	"cmp"
	"maps"
	"slices"

	"deskstudio/model"
	"deskstudio/runner"
)

// Summary is the results of a folder, by agent.
type Summary struct {
	Agents []Agent `json:"agents"`
	// Superseded counts the results that are left out because their task was run again in another version.
	Superseded int `json:"superseded,omitempty"`
}

// Agent is how one agent did.
type Agent struct {
	Name    string  `json:"agent"`
	Tasks   int     `json:"tasks"`
	Overall Rate    `json:"overall"`
	Score   float64 `json:"mean_score"` // with partial credit; an error counts as 0
	By      []Facet `json:"by"`
	Steps   Steps   `json:"steps"`
	// Budget is the success rate, had the agent been stopped after so many turns.
	Budget []Point `json:"success_by_budget"`
	// PassAt is the chance that one of k tries of a task passes, for each k that every task has.
	PassAt  []Point         `json:"pass_at_k"`
	Failing []Failing       `json:"failing_checks"`
	Endings []Count         `json:"endings"`
	Errors  []runner.Result `json:"errors"`

	Results []runner.Result `json:"-"`
}

// Facet is the rates along one property of the tasks.
type Facet struct {
	Name  string `json:"name"`
	Rates []Rate `json:"rates"`
}

// Steps is the turns of the episodes that were judged.
type Steps struct {
	Median       int     `json:"median"`
	Mean         float64 `json:"mean"`
	MeanOfPasses float64 `json:"mean_of_passes"`
	Most         int     `json:"most"`
}

// Point is a rate at a whole number.
type Point struct {
	At   int     `json:"at"`
	Rate float64 `json:"rate"`
}

// Failing is how often one check failed.
type Failing struct {
	Task   string `json:"task"`
	Check  string `json:"check"`
	Failed int    `json:"failed"`
	Judged int    `json:"judged"`
}

// Count is how often something happened.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

const mostFailing = 20

// Summarise sums up results, of which the later ones are the newer.
func Summarise(results []runner.Result) Summary {
	type subject struct{ agent, path string }
	newest := map[subject]string{}
	for _, r := range results {
		newest[subject{r.Agent, r.Path}] = r.Key
	}
	current := slices.DeleteFunc(slices.Clone(results), func(r runner.Result) bool {
		return r.Key != "" && newest[subject{r.Agent, r.Path}] != r.Key
	})
	summary := Summary{Superseded: len(results) - len(current), Agents: []Agent{}}
	byAgent := group(current, func(r runner.Result) []string { return []string{r.Agent} })
	for _, name := range slices.Sorted(maps.Keys(byAgent)) {
		summary.Agents = append(summary.Agents, summariseAgent(name, byAgent[name]))
	}
	return summary
}

// group puts each result under each of its names.
func group(results []runner.Result, names func(runner.Result) []string) map[string][]runner.Result {
	groups := map[string][]runner.Result{}
	for _, r := range results {
		for _, name := range names(r) {
			groups[name] = append(groups[name], r)
		}
	}
	return groups
}

func summariseAgent(name string, results []runner.Result) Agent {
	// Two tasks may share an id.
	byTask := group(results, func(r runner.Result) []string { return []string{r.Task + "\x00" + r.Path} })
	a := Agent{Name: name, Tasks: len(byTask), Overall: rateOf("all", results), Results: results, PassAt: passAt(byTask)}
	for _, r := range results {
		a.Score += r.Score / float64(len(results))
		if r.Verdict == model.VerdictError {
			a.Errors = append(a.Errors, r)
		}
	}
	for _, facet := range []struct {
		name string
		of   func(runner.Result) []string
	}{
		{"app", func(r runner.Result) []string { return r.Apps }},
		{"level", func(r runner.Result) []string { return []string{r.Level} }},
		{"scenario", func(r runner.Result) []string { return []string{r.Scenario} }},
		{"trigger", func(r runner.Result) []string { return r.Triggers }},
	} {
		groups := group(results, func(r runner.Result) []string {
			if names := facet.of(r); len(names) > 0 && names[0] != "" {
				return names
			}
			return []string{"none"}
		})
		rates := Facet{Name: facet.name}
		for _, value := range slices.Sorted(maps.Keys(groups)) {
			rates.Rates = append(rates.Rates, rateOf(value, groups[value]))
		}
		a.By = append(a.By, rates)
	}
	endings := group(results, func(r runner.Result) []string { return []string{cmp.Or(string(r.Ending), "cut short")} })
	for _, ending := range slices.Sorted(maps.Keys(endings)) {
		a.Endings = append(a.Endings, Count{ending, len(endings[ending])})
	}
	a.Steps, a.Budget = stepsOf(results)
	a.Failing = failingChecks(results)
	return a
}

func failingChecks(results []runner.Result) []Failing {
	counts := map[[2]string]Failing{}
	for _, r := range results {
		for _, check := range r.Checks {
			key := [2]string{r.Task, check.Name}
			f := counts[key]
			f.Task, f.Check, f.Judged = r.Task, check.Name, f.Judged+1
			if check.Verdict == model.VerdictFail {
				f.Failed++
			}
			counts[key] = f
		}
	}
	failing := slices.DeleteFunc(slices.Collect(maps.Values(counts)), func(f Failing) bool { return f.Failed == 0 })
	slices.SortFunc(failing, func(a, b Failing) int {
		return cmp.Or(b.Failed-a.Failed, cmp.Compare(a.Task, b.Task), cmp.Compare(a.Check, b.Check))
	})
	return failing[:min(len(failing), mostFailing)]
}
