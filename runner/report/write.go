package report

import (
	"bytes"
	_ "embed"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"deskstudio/model"
	"deskstudio/runner"
)

// The files that Write makes.
const (
	HTMLFile  = "report.html"
	CSVFile   = "report.csv"
	JUnitFile = "junit.xml"
)

// Write sums up the results in dir, and writes the three reports beside them.
func Write(dir string) (Summary, error) {
	results, err := runner.ReadResults(dir)
	if err != nil {
		return Summary{}, err
	}
	summary := Summarise(results)
	for name, write := range map[string]func(io.Writer) error{HTMLFile: summary.html, CSVFile: summary.csv, JUnitFile: summary.junit} {
		var out bytes.Buffer
		if err := write(&out); err != nil {
			return summary, err
		}
		if err := model.WriteFileAtomic(filepath.Join(dir, name), out.Bytes()); err != nil {
			return summary, err
		}
	}
	return summary, nil
}

//go:embed report.html
var page string

func (s Summary) html(w io.Writer) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"percent": percent, "stairs": stairs, "times": func(a, b float64) float64 { return a * b },
	}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, s)
}

// stairs is an SVG path through the points, in a box of 100 by 100 whose right edge is at most.
func stairs(points []Point, most int) string {
	path := "M0 100"
	for _, p := range points {
		path += fmt.Sprintf("H%.2fV%.2f", 100*float64(p.At)/float64(max(most, 1)), 100-100*p.Rate)
	}
	return path + "H100"
}

// cell keeps a spreadsheet from taking text for a formula.
func cell(text string) string {
	if trimmed := strings.TrimLeft(text, " \t\r\n"); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + text
	}
	return text
}

func (s Summary) csv(w io.Writer) error {
	rows := [][]string{{"agent", "task", "repeat", "verdict", "score", "steps", "seconds", "level", "apps", "scenario", "triggers", "ending", "reason", "run"}}
	for _, agent := range s.Agents {
		for _, r := range agent.Results {
			rows = append(rows, []string{
				cell(r.Agent), cell(r.Task), strconv.Itoa(r.Repeat), string(r.Verdict), fmt.Sprint(r.Score), strconv.Itoa(r.Steps),
				fmt.Sprint(r.Seconds), cell(r.Level), cell(strings.Join(r.Apps, " ")), cell(r.Scenario),
				cell(strings.Join(r.Triggers, " ")), cell(string(r.Ending)), cell(r.Reason), cell(r.Run),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (s Summary) junit(w io.Writer) error {
	type fault struct {
		Message string `xml:"message,attr"`
	}
	type testCase struct {
		Name    string  `xml:"name,attr"`
		Class   string  `xml:"classname,attr"`
		Time    float64 `xml:"time,attr"`
		Failure *fault  `xml:"failure"`
		Error   *fault  `xml:"error"`
	}
	type suite struct {
		Name     string     `xml:"name,attr"`
		Tests    int        `xml:"tests,attr"`
		Failures int        `xml:"failures,attr"`
		Errors   int        `xml:"errors,attr"`
		Cases    []testCase `xml:"testcase"`
	}
	var all struct {
		XMLName xml.Name `xml:"testsuites"`
		Suites  []suite  `xml:"testsuite"`
	}
	for _, agent := range s.Agents {
		one := suite{Name: agent.Name, Tests: agent.Overall.Episodes(), Failures: agent.Overall.Fail, Errors: agent.Overall.Errors}
		for _, r := range agent.Results {
			c := testCase{Name: r.Task, Class: agent.Name, Time: r.Seconds}
			if r.Repeat > 1 {
				c.Name = fmt.Sprintf("%s #%d", r.Task, r.Repeat)
			}
			switch r.Verdict {
			case model.VerdictFail:
				c.Failure = &fault{r.Reason}
			case model.VerdictError:
				c.Error = &fault{r.Reason}
			}
			one.Cases = append(one.Cases, c)
		}
		all.Suites = append(all.Suites, one)
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
