package model

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type taskMaker struct{ *rand.Rand }

func (m taskMaker) text() string {
	pieces := []string{
		"a", "word", " ", "  ", "\n", "\n\n", "\t", "!", " #", "#", ": ", ":", "- ", "? ", "'", `"`, `\`, "|", ">", "&a", "*a", "[", "]", "{", "}",
		",", "%", "@", "`", "~", "null", "true", "007", "1e3", "---", "...", "<<", "你好", "😀", "é", "\r", "\x00", "\x7f", "\u0085", "\u00a0",
		"\u2028", "\u3000", "\uFEFF", "\uFFFD", strings.Repeat("long text ", 15),
	}
	var b strings.Builder
	for range m.IntN(6) {
		b.WriteString(pieces[m.IntN(len(pieces))])
	}
	return b.String()
}

func (m taskMaker) step() SetupStep {
	steps := []SetupStep{
		{Kind: SetupCopy, From: "assets/a b#", Path: m.text()}, {Kind: SetupWrite, Path: m.text(), Text: m.text()},
		{Kind: SetupMkdir, Path: m.text()}, {Kind: SetupRemove, Path: m.text()}, {Kind: SetupOpen, Path: m.text(), App: m.text()},
		{Kind: SetupLaunch, App: m.text(), Command: m.text(), Window: m.text()}, {Kind: SetupRun, Command: m.text()},
		{Kind: SetupTabs, URLs: []string{m.text(), m.text()}}, {Kind: SetupFocus, Window: m.text()}, {Kind: SetupClose, Window: m.text()},
		{Kind: SetupKeys, Keys: m.text()}, {Kind: SetupSave, Path: m.text()}, {Kind: SetupWait, Expr: m.text()},
	}
	step := steps[m.IntN(len(steps))]
	step.Timeout = time.Duration(m.IntN(3)) * 1500 * time.Millisecond
	return step
}

func (m taskMaker) phase() Phase {
	return Phase{Say: m.text(), Until: []Trigger{{Kind: AgentDone}, {Kind: AgentAsks}, {Kind: StepCount, Count: 3}}[m.IntN(3)]}
}

// stir inserts, removes, replaces or moves an item.
func stir[T any](m taskMaker, items []T, item T) []T {
	if len(items) == 0 {
		return []T{item}
	}
	switch i := m.IntN(len(items)); m.IntN(5) {
	case 0:
		return append([]T(nil), slices.Delete(items, i, i+1)...)
	case 1:
		items[i] = item
	case 2:
		items[0], items[i] = items[i], items[0]
	default:
		return slices.Insert(items, m.IntN(len(items)+1), item)
	}
	return items
}

func (m taskMaker) edit(t *Task) {
	switch m.IntN(7) {
	case 0:
		t.Setup = stir(m, t.Setup, m.step())
	case 1:
		t.Finish = stir(m, t.Finish, m.step())
	case 2:
		t.Phases = stir(m, t.Phases, m.phase())
	case 3:
		t.Checks = stir(m, t.Checks, Check{Name: m.text(), Expr: m.text()})
	case 4:
		t.Let = stir(m, t.Let, Binding{[]string{"", fmt.Sprint(m.text(), m.Int())}[m.IntN(2)], m.text()})
	case 5:
		t.Operations, t.Capture = stir(m, t.Operations, m.text()), stir(m, t.Capture, m.text())
	default:
		t.Network, t.Level = !t.Network, []string{"", "L1"}[m.IntN(2)]
	}
}

func TestAnyTaskSurvivesASave(t *testing.T) {
	const folded = "phases:\n- say: >\n    a\n- say: 'b' # c\n- {say: c} # d\nchecks:\n    -   expr: |+\n            a\n\n"
	for seed := range uint64(60) {
		m := taskMaker{rand.New(rand.NewPCG(seed, 1))}
		task, source := mustParse(t, "# The start.\n"+[]string{sampleTask, folded + "# The end.\n"}[seed%2])
		for range 20 {
			m.edit(task)
			var data []byte
			for _, from := range []*TaskSource{nil, source} {
				var err error
				data, err = from.Render(task)
				require.NoError(t, err, "seed %d: %#v", seed, task)
				var read *Task
				read, source = mustParse(t, string(data))
				require.Equal(t, task, read, "seed %d", seed)
			}
			require.True(t, strings.HasPrefix(string(data), "# The start.\n") && strings.HasSuffix(string(data), "# The end.\n"), "seed %d:\n%s", seed, data)
		}
	}
}

// fill sets all that v holds to values that are not zero.
func fill(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), text)
		}
	case reflect.Slice:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		fill(v.Index(0), text)
	case reflect.Map:
		if v.IsNil() {
			v.Set(reflect.MakeMap(v.Type()))
		}
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item, text)
		v.SetMapIndex(reflect.Zero(v.Type().Key()), item)
	case reflect.String:
		v.SetString(text)
	}
}

func assertDeepCopy[T any](t *testing.T, clone func(*T) *T) {
	var original, want T
	fill(reflect.ValueOf(&original).Elem(), "a")
	fill(reflect.ValueOf(&want).Elem(), "a")
	copied := clone(&original)
	assert.Equal(t, &want, copied)
	fill(reflect.ValueOf(copied).Elem(), "b")
	assert.Equal(t, want, original)
}

func TestClonesShareNothing(t *testing.T) {
	assertDeepCopy(t, (*Task).Clone)
	assertDeepCopy(t, (*Run).Clone)
}

func FuzzParseTask(f *testing.F) {
	for _, seed := range []string{
		sampleTask, "phases:\n- say: &s a\n- say: *s\n- # c\n  say: >+\n    b\n\n", "let:\n  ? a\n  : b\n", "checks: [{expr: 'a''b'}] # c\n",
		"setup:\n- open:\n    path: \"a\n # b\"\n- tabs:\n  - a\n  -\n", "checks:\n- expr: !x(\"a\")\n",
	} {
		f.Add([]byte(seed), uint64(1))
	}
	f.Fuzz(func(t *testing.T, data []byte, seed uint64) {
		task, source, problems := ParseTask(TaskFile, data)
		require.Len(t, source.Locate(task.Validate()), len(task.Validate()))
		if len(problems) > 0 {
			return
		}
		m := taskMaker{rand.New(rand.NewPCG(seed, 1))}
		for range 4 {
			m.edit(task)
		}
		rendered, err := source.Render(task)
		require.NoError(t, err)
		read, _ := mustParse(t, string(rendered))
		require.Equal(t, task, read)
	})
}

func BenchmarkRenderTask(b *testing.B) {
	task, source := mustParse(b, sampleTask)
	task.Checks[0].Expr = "true"
	for b.Loop() {
		_, err := source.Render(task)
		require.NoError(b, err)
	}
}
