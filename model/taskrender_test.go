package model

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func edited(t *testing.T, text string, change func(*Task)) string {
	t.Helper()
	task, source := mustParse(t, text)
	change(task)
	data, err := source.Render(task)
	require.NoError(t, err)
	return string(data)
}

func TestUneditedTaskKeepsItsBytes(t *testing.T) {
	for _, text := range []string{sampleTask, byteOrderMark + "id:   a  \r\n \r\n#x", `{"id": "a"}`} {
		assert.Equal(t, text, edited(t, text, func(*Task) {}))
	}
}

func TestEditChangesOnlyItsOwnLines(t *testing.T) {
	const totals = "  # About totals.\n  - name: Totals\n    expr: |\n      all(2..11, orders.cells[\"E\" + string(#)].value ==\n        # > 0)\n"
	const frozen = "  # About the header.\n  - expr: orders.frozen_rows == 1\n    name: \"Frozen\" # short\n"
	const added = "  - name: New\n    expr: a\n"
	for name, c := range map[string]struct {
		change   func(*Task)
		old, new string
	}{
		"a word":          {func(t *Task) { t.Level = "L3" }, "L2", "L3"},
		"a removed key":   {func(t *Task) { t.Level = "" }, "level: L2\n", ""},
		"a new key":       {func(t *Task) { t.Tags = []string{"a, b"} }, "panes']\n", "panes']\ntags: [\"a, b\"]\n"},
		"a flow list":     {func(t *Task) { slices.Reverse(t.Operations) }, "formula, 'freeze-panes'", "'freeze-panes', formula"},
		"a flow mapping":  {func(t *Task) { t.Setup[0].From = "assets/b" }, "assets/orders.xlsx", "assets/b"},
		"under a comment": {func(t *Task) { t.Setup[1].Path = "~/b" }, "open: ~/Documents/orders.xlsx", "open: ~/b"},
		"a trigger":       {func(t *Task) { t.Phases[0].Until = Trigger{Kind: AgentDone} }, "{step_count: 6}", "agent_done"},
		"a new trigger":   {func(t *Task) { t.Phases[1].Until.Kind = AgentAsks }, "save.\n", "save.\n    until: agent_asks\n"},
		"quoted text":     {func(t *Task) { t.Checks[1].Name = "Item #3" }, `"Frozen"`, `"Item #3"`},
		"a leading !":     {func(t *Task) { t.Checks[1].Expr = `! exists("~/a")` }, "orders.frozen_rows == 1", "|-\n      ! exists(\"~/a\")"},
		"a hash sign":     {func(t *Task) { t.Phases[0].Say = "Item #3 😀" }, "Add a Total column in E.", "|-\n      Item #3 😀"},
		"a renamed name":  {func(t *Task) { t.Let[0].Name = "sheet" }, "  orders: ", "  sheet: "},
		"swapped items":   {func(t *Task) { slices.Reverse(t.Checks) }, totals + "\n" + frozen, frozen + "\n" + totals},
		"first removed":   {func(t *Task) { t.Checks = t.Checks[1:] }, totals + "\n", ""},
		"last removed":    {func(t *Task) { t.Checks = t.Checks[:1] }, "\n" + frozen, ""},
		"all removed":     {func(t *Task) { t.Checks = nil }, "checks:\n" + totals + "\n" + frozen, "checks: []\n"},
		"first inserted":  {func(t *Task) { t.Checks = slices.Insert(t.Checks, 0, Check{Name: "New", Expr: "a"}) }, totals, added + "\n" + totals},
		"one inserted":    {func(t *Task) { t.Checks = slices.Insert(t.Checks, 1, Check{Name: "New", Expr: "a"}) }, frozen, added + "\n" + frozen},
		"last inserted":   {func(t *Task) { t.Checks = append(t.Checks, Check{Name: "New", Expr: "a"}) }, frozen, frozen + "\n" + added},
		"moved and edited": {
			func(t *Task) { slices.Reverse(t.Checks); t.Checks[0].Name = "Cold" },
			totals + "\n" + frozen, strings.Replace(frozen, "Frozen", "Cold", 1) + "\n" + totals,
		},
		"an empty list filled": {
			func(t *Task) { t.Finish = []SetupStep{{Kind: SetupSave, Path: "~/a"}} },
			"finish: []                                 # nothing to do\n", "finish:                                 # nothing to do\n  - save: ~/a\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			require.Contains(t, sampleTask, c.old)
			assert.Equal(t, strings.Replace(sampleTask, c.old, c.new, 1), edited(t, sampleTask, c.change))
		})
	}
}

func TestEditKeepsTheFilesHabits(t *testing.T) {
	addPhase := func(t *Task) { t.Phases = append(t.Phases, Phase{Say: "b"}) }
	sayB := func(t *Task) { t.Phases[0].Say = "b" }
	for name, c := range map[string]struct {
		text   string
		change func(*Task)
		want   string
	}{
		"flush lists":    {"phases:\n- say: a\n", addPhase, "phases:\n- say: a\n- say: b\n"},
		"wide lists":     {"---\nphases:\n    -   say: a\n...\n", addPhase, "---\nphases:\n    -   say: a\n    - say: b\n...\n"},
		"a lone dash":    {"phases:\n- # one\n  say: a\n", sayB, "phases:\n- # one\n  say: b\n"},
		"folded text":    {"phases:\n- say: >-\n    a\n    a\n", sayB, "phases:\n- say: >-\n    b\n"},
		"Windows":        {byteOrderMark + "phases:\r\n- say: a\r\n", addPhase, byteOrderMark + "phases:\r\n- say: a\r\n- say: b\r\n"},
		"no last break":  {"phases:\n- say: |\n    a", addPhase, "phases:\n- say: |-\n    a\n- say: b\n"},
		"an alias":       {"phases:\n- say: &s a\n- say: *s\n", addPhase, "phases:\n- say: &s a\n- say: *s\n- say: b\n"},
		"an anchor":      {"# c\nphases:\n- say: &s a\n- say: *s\n", sayB, "# c\nphases:\n- say: b\n- say: a\n"},
		"a heading":      {"phases:\n- say: a\n\n# Later\n\n- say: b\n- say: c\n", func(t *Task) { t.Phases = slices.Delete(t.Phases, 1, 2) }, "phases:\n- say: a\n\n# Later\n\n- say: c\n"},
		"JSON":           {"# c\n{\"phases\": [{\"say\": \"a\"}]}", sayB, "# c\nformat: 1\nid: \"\"\n\nphases:\n  - say: b\n"},
		"a changed step": {"setup:\n- open: a\n  timeout: 2m\n", func(t *Task) { t.Setup[0].Kind = SetupSave }, "setup:\n- save: a\n  timeout: 2m\n"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, edited(t, c.text, c.change)) })
	}
}

func TestNewFile(t *testing.T) {
	data, err := (*TaskSource)(nil).Render(&Task{
		ID: "a", Apps: []string{"calc"}, Screen: Size{1280, 720},
		Setup: []SetupStep{
			{Kind: SetupWrite, Path: "~/a", Text: "one\ntwo\n"}, {Kind: SetupLaunch, Command: "xterm", Window: "XTerm"}, {Kind: SetupTabs},
		},
		Phases: []Phase{{Say: "你好", Until: Trigger{Kind: StepCount, Count: 2}}, {}},
	})
	require.NoError(t, err)
	assert.Equal(t, `format: 1
id: a
apps: [calc]
screen: 1280x720

setup:
  - write:
      to: ~/a
      text: |
        one
        two
  - launch: {command: xterm, window: XTerm}
  - tabs: []

phases:
  - say: 你好
    until: {step_count: 2}
  - say: ""
`, string(data))
}

func TestRenderNeverWritesWhatCannotBeReadBack(t *testing.T) {
	for want, task := range map[string]*Task{
		"cannot be a file name": {ID: "a/b"},
		"used twice":            {Let: []Binding{{"a", "1"}, {"a", "2"}}},
		"UTF-8":                 {Phases: []Phase{{Say: "caf\xe9"}}},
		"unknown trigger":       {Phases: []Phase{{Until: Trigger{Kind: "never"}}}},
	} {
		_, err := (*TaskSource)(nil).Render(task)
		assert.ErrorContains(t, err, want)
	}

	task, source, _ := ParseTask(TaskFile, []byte("id: a\nnotes: mine\n"))
	task.ID = "b"
	_, err := source.Render(task)
	assert.ErrorContains(t, err, `unknown key "notes"`)
}
