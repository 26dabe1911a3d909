package report

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/model"
	"deskstudio/runner"
)

var verdicts = map[rune]model.Verdict{'p': model.VerdictPass, 'f': model.VerdictFail, 'e': model.VerdictError}

// episodes makes one task of each word, with an episode for each letter, which takes one turn more than the last.
func episodes(words string) (results []runner.Result) {
	for task, word := range strings.Fields(words) {
		for _, letter := range word {
			results = append(results, runner.Result{
				Task: fmt.Sprint("t", task), Path: fmt.Sprint("t", task), Agent: "a", Verdict: verdicts[letter], Steps: len(results) + 1,
				Checks: []model.CheckResult{{Name: "c", Verdict: verdicts[letter]}},
			})
		}
	}
	return results
}

func TestErrorsCountAgainstTheRateAndStandBesideIt(t *testing.T) {
	a := Summarise(episodes("p f f p f f e e")).Agents[0]
	assert.Equal(t, "at least 25% (2 of 8), with 2 errors", a.Overall.Headline())
	assert.InDelta(t, 0.0715, a.Overall.Low, 0.0005)
	assert.InDelta(t, 0.5907, a.Overall.High, 0.0005)
	assert.Len(t, a.Errors, 2)
	assert.Equal(t, []Point{{1, 0.125}, {4, 0.25}}, a.Budget)
	assert.Equal(t, 6, a.Steps.Most)
}

func TestPassAtKAndTheChecksThatFailMost(t *testing.T) {
	a := Summarise(episodes("pff fff")).Agents[0]
	for k, want := range []float64{1.0 / 6, 1.0 / 3, 0.5} {
		assert.InDelta(t, want, a.PassAt[k].Rate, 1e-9)
	}
	assert.Equal(t, []Failing{{"t1", "c", 3, 3}, {"t0", "c", 2, 3}}, a.Failing)
}

func TestOnlyTheNewestVersionOfATaskCounts(t *testing.T) {
	results := episodes("ffp")
	results[0].Key, results[1].Key, results[2].Key = "old", "old", "new"
	summary := Summarise(results)
	assert.Equal(t, 2, summary.Superseded)
	assert.Equal(t, "100% (1 of 1)", summary.Agents[0].Overall.Headline())
}

func TestRatesAreSaneForAnyResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := Summarise(episodes(rapid.StringMatching(`[pfe]{1,5}( [pfe]{1,5}){0,8}`).Draw(t, "episodes"))).Agents[0]
		assert.LessOrEqual(t, a.Overall.Low, a.Overall.Rate+1e-9)
		assert.GreaterOrEqual(t, a.Overall.High, a.Overall.Rate-1e-9)
		for i := 1; i < len(a.PassAt); i++ {
			assert.GreaterOrEqual(t, a.PassAt[i].Rate, a.PassAt[i-1].Rate)
		}
	})
}

func TestATasksNameStaysText(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"=1+1", "<b>x</b>"} {
		require.NoError(t, runner.AddResult(dir, runner.Result{Task: name, Agent: name, Reason: name + "\x01", Verdict: model.VerdictError}))
	}
	_, err := Write(dir)
	require.NoError(t, err)
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		return string(data)
	}
	assert.NotContains(t, read(HTMLFile), "<b>")
	assert.Contains(t, read(HTMLFile), "&lt;b&gt;x")
	rows, err := csv.NewReader(strings.NewReader(read(CSVFile))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"<b>x</b>", "'=1+1"}, []string{rows[1][1], rows[2][1]})
	var junit struct {
		Cases []struct {
			Name string `xml:"name,attr"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(t, xml.Unmarshal([]byte(read(JUnitFile)), &junit))
	assert.Equal(t, "<b>x</b>", junit.Cases[0].Name)
}
