package model

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const sampleTask = `# Orders, for the finance team.
format: 1
id: calc-order-totals
level: L2
apps: [calc]
operations: [formula, 'freeze-panes']

setup:
  - copy: {from: assets/orders.xlsx, to: ~/Documents/orders.xlsx}
  - open: ~/Documents/orders.xlsx          # returns when the window is ready
    timeout: 90s

phases:                                    # a standard task has one
  - say: Add a Total column in E.
    until: {step_count: 6}                 # or agent_done
  # The change of mind.
  - say: Freeze the header row too, then save.
finish: []                                 # nothing to do

let:
  # The only sheet.
  orders: xlsx("~/Documents/orders.xlsx").sheets["Orders"]

checks:
  # About totals.
  - name: Totals
    expr: |
      all(2..11, orders.cells["E" + string(#)].value ==
        # > 0)

  # About the header.
  - expr: orders.frozen_rows == 1
    name: "Frozen" # short
  # - name: Retired
# The end.
`

func mustParse(t require.TestingT, text string) (*Task, *TaskSource) {
	task, source, problems := ParseTask(TaskFile, []byte(text))
	require.NoError(t, problems.Err(), text)
	return task, source
}

func problemsOf(text string) Problems {
	_, _, problems := ParseTask(TaskFile, []byte(text))
	return problems
}

// where lists each problem as "line field".
func where(problems Problems) []string {
	var places []string
	for _, p := range problems {
		places = append(places, fmt.Sprint(p.Line, " ", p.Field))
	}
	return places
}

func TestParseTask(t *testing.T) {
	task, _ := mustParse(t, sampleTask)
	assert.Equal(t, &Task{
		Format: 1, ID: "calc-order-totals", Level: "L2", Apps: []string{"calc"}, Operations: []string{"formula", "freeze-panes"},
		Setup: []SetupStep{
			{Kind: SetupCopy, From: "assets/orders.xlsx", Path: "~/Documents/orders.xlsx"},
			{Kind: SetupOpen, Path: "~/Documents/orders.xlsx", Timeout: 90 * time.Second},
		},
		Phases: []Phase{
			{Say: "Add a Total column in E.", Until: Trigger{Kind: StepCount, Count: 6}},
			{Say: "Freeze the header row too, then save.", Until: Trigger{Kind: AgentDone}},
		},
		Let: []Binding{{"orders", `xlsx("~/Documents/orders.xlsx").sheets["Orders"]`}},
		Checks: []Check{
			{Name: "Totals", Expr: "all(2..11, orders.cells[\"E\" + string(#)].value ==\n  # > 0)\n"},
			{Name: "Frozen", Expr: "orders.frozen_rows == 1"},
		},
	}, task)
	assert.Empty(t, task.Validate())
}

func TestWindowsFileGivesTheSameTask(t *testing.T) {
	want, _ := mustParse(t, sampleTask)
	got, _ := mustParse(t, byteOrderMark+strings.ReplaceAll(sampleTask, "\n", "\r\n"))
	assert.Equal(t, want, got)
}

func TestTextIsTakenAsSpelled(t *testing.T) {
	task, _ := mustParse(t, "id: 007\ntags: [no, 1.50, null]\nscreen: 1280x720\nsetup:\n- copy: {from: a, to: ~}\n")
	assert.Equal(t, "007", task.ID)
	assert.Equal(t, []string{"no", "1.50", "null"}, task.Tags)
	assert.Equal(t, Size{1280, 720}, task.Screen)
	assert.Equal(t, "~", task.Setup[0].Path)
}

func TestEveryProblemIsReportedAtOnce(t *testing.T) {
	problems := problemsOf(`format: 1
id: ../up
level: L9
apps: calc
screen: big
setup:
  - copy: {from: ../secret, to: ~/a}
  - opne: ~/a
  - run: ls
    keys: ctrl+s
    timeout: 90
phases:
  - say: Note: this
    until: agent_dnoe
  - say: b
    until: {step_count: 0}
  - say: c
    until: {step_count: many}
chekcs: []
level: L1
`)
	assert.Equal(t, []string{
		"2 id", "3 level", "4 apps", "5 screen", "7 setup[0].copy.from", "8 setup[1].opne", "10 setup[2].keys",
		"11 setup[2].timeout", "13 phases[0].say", "14 phases[0].until", "16 phases[1].until.step_count",
		"18 phases[2].until.step_count", "19 chekcs", "20 level",
	}, where(problems))
	for _, want := range []string{
		`task.yaml:3: level: must be L1, L2 or L3, and is "L9"`, "write [calc]", `did you mean "open"?`, `did you mean "agent_done"?`,
		`did you mean "checks"?`, "already on line 3", `and is "many"`, "say: |-\n        Note: this",
	} {
		assert.ErrorContains(t, problems, want)
	}
}

func TestTextThatYAMLWouldChangeIsRefusedWithTheFix(t *testing.T) {
	for _, c := range []struct{ head, key, text string }{
		{"checks:\n  - ", "expr", `! exists("~/a")`},
		{"checks:\n  - ", "expr", `!exists("~/a")`},
		{"checks:\n  - ", "expr", `!done`},
		{"checks:\n  - ", "expr", `!!str a`},
		{"checks:\n  - ", "expr", `all(rows, # > 0)`},
		{"checks:\n  - ", "expr", `a ? b : c`},
		{"checks:\n  - ", "expr", `"a" in names`},
		{"checks:\n  - ", "expr", `[1, 2] == rows`},
		{"checks:\n  - ", "expr", `[1, 2]`},
		{"checks:\n  - ", "name", `Has Item #3`},
		{"phases:\n  - ", "say", `Rename it to Item #3`},
		{"phases:\n  - ", "say", `把它改名为 😀 #3`},
		{"phases:\n  - ", "say", `#3 is the one`},
		{"phases:\n  - ", "say", `&more of it`},
		{"phases:\n  - ", "say", `*Now* do it`},
		{"let:\n    ", "gone", `! exists("~/a")`},
		{"let:\n    ", "some", `filter(rows, # > 1)`},
		{"setup:\n  - ", "wait", `! exists("~/a")`},
		{"setup:\n  - ", "run", `echo a # b`},
		{"setup:\n  - ", "focus", `Item #3`},
		{"setup:\n  - ", "open", `~/Item #3.txt`},
	} {
		t.Run(c.text, func(t *testing.T) {
			problems := problemsOf(c.head + c.key + ": " + c.text + "\n")
			require.Len(t, problems, 1)
			assert.Equal(t, 2, problems[0].Line)
			assert.True(t, strings.HasSuffix(problems[0].Field, c.key), problems[0].Field)
			assert.Contains(t, problems[0].Fix, c.key+": |-\n    "+c.text)

			fixed, _ := mustParse(t, c.head+c.key+": |-\n      "+c.text+"\n")
			assert.Contains(t, fmt.Sprint(*fixed), c.text)
		})
	}
}

func TestCommentInsideSeveralLinesOfTextIsRefused(t *testing.T) {
	for _, text := range []string{"say: Rename it\n    to Item #3\n", "say: Rename it to Item\n    #3\n", "say: #1 is\n    this\n"} {
		assert.Equal(t, []string{"2 phases[0].say"}, where(problemsOf("phases:\n- "+text)), text)
	}
}

func TestCommentsThatChangeNothingAreAccepted(t *testing.T) {
	task, _ := mustParse(t, "id: a #id\nphases:\n- say: 'one' # c\n- {say: two} # c\n- say: |- # c\n    three\n- say: C# four\n  # c\n")
	assert.Equal(t, "[{one when the agent is done} {two when the agent is done} {three when the agent is done} {C# four when the agent is done}]",
		fmt.Sprint(task.Phases))
}

func TestUnreadableFiles(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for name, c := range map[string]struct{ text, want string }{
		"empty":         {"# nothing\n", ":1: the file is empty"},
		"newer":         {"id: a\nformat: 2\nweights: 3\n", ":2: format: it has format 2, and this build reads up to 1: update"},
		"a list":        {"- a\n", ":1: must be keys"},
		"two documents": {"id: a\n---\nid: b\n", ":2: a second YAML document"},
		"UTF-16":        {"\xff\xfei\x00d\x00", "UTF-16"},
		"Latin-1":       {"id: a\ntags: [caf\xe9]\n", ":2: the file is not in UTF-8"},
		"invisible":     {"id: a\nlevel: L\u20281\n", ":2: the line holds the invisible character U+2028"},
		"tabs":          {"id: a\nphases:\n\t- say: a\n", "indent with spaces"},
		"indentation":   {"id: a\nphases:\n  - say: a\n  - say: b\n   until: agent_done\nlevel: L1\n", ":5: not valid YAML"},
		"open bracket":  {"id: a\nlevel: L1\napps: [calc\n", ":3: not valid YAML"},
		"alias bomb":    {bomb, "aliases spelled out"},
		"alias loop":    {"tags: &a [*a]\n", "aliases spelled out"},
		"too large":     {strings.Repeat("#", MaxTaskFileSize+1), "larger than 4 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := problemsOf(c.text)
			require.Len(t, problems, 1)
			assert.ErrorContains(t, problems, c.want)
		})
	}
}

func TestAssetPathsStayInTheTask(t *testing.T) {
	copying := func(from string) Problems {
		return problemsOf(fmt.Sprintf("setup:\n- copy: {from: %q, to: a}\n", from))
	}
	for _, from := range []string{
		"/etc/passwd", "../a", "assets/../../a", "~/a", `C:\a`, `assets\a`, ".", "runs", "Runs/content", "assets/../runs/a", "task.yaml",
	} {
		assert.Equal(t, []string{"2 setup[0].copy.from"}, where(copying(from)), from)
	}
	for _, from := range []string{"assets", "./assets/a", "assets/runs/a", "notes.txt", "runs.csv"} {
		assert.Empty(t, copying(from), from)
	}
}

func TestUnfinishedTaskParsesAndDoesNotValidate(t *testing.T) {
	task, source := mustParse(t, "id: a\nsetup:\n- open:\nphases:\n- say:\nlet:\n  a: ''\n")
	assert.Equal(t, []string{"3 setup[0]", "5 phases[0].say", "7 let.a", "1 checks"}, where(source.Locate(task.Validate())))
}

func TestLocate(t *testing.T) {
	task, source := mustParse(t, sampleTask)
	expr := task.Checks[0].Expr
	located := source.Locate(Problems{
		{Field: "setup[1]"}, {Field: "phases[1].until"}, {Field: "let.orders"}, {Field: "checks[1].expr"},
		{Field: "checks[0].expr", Source: expr, From: strings.Index(expr, "# >")},
	})
	assert.Equal(t, []string{"10 setup[1]", "17 phases[1].until", "22 let.orders", "32 checks[1].expr", "29 checks[0].expr"}, where(located))
	assert.Equal(t, TaskFile, located[0].File)
}
