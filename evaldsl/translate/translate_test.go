package translate

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

func translated(t require.TestingT, evaluator string) Result {
	var e deskcraft.Evaluator
	require.NoError(t, deskcraft.Decode([]byte(evaluator), &e))
	r, err := Evaluator(e)
	require.NoError(t, err)
	return r
}

// verdictOnOutput judges a desktop on which every command prints the same.
func verdictOnOutput(t *testing.T, r Result, output string) model.Verdict {
	program, problems := evaldsl.Compile(&model.Task{Let: r.Let, Checks: r.Checks})
	require.Empty(t, problems)
	state := model.NewSnapshot(model.OpenStore(t.TempDir()), "sandbox", model.Extent{Roots: []string{"/"}}, nil)
	for _, key := range program.Needs().Readings {
		state.SetReading(key, model.Reading{Stdout: []byte(output)})
	}
	return program.Judge(t.Context(), evaldsl.Evidence{State: state}).Verdict
}

const command = `"result": {"type": "vm_command_line", "command": ["cat", "~/a b"]}`

func TestCommandBecomesLive(t *testing.T) {
	r := translated(t, `{"func": "check_include_exclude", `+command+`,
		"expected": {"type": "rule", "rules": {"include": ["ok", "done"], "exclude": ["bad"]}}}`)
	require.Empty(t, r.Untranslated)
	assert.Equal(t, []model.Binding{{Name: "output", Expr: `live("cat ~/'a b'").stdout`}}, r.Let)
	assert.Equal(t, model.VerdictPass, verdictOnOutput(t, r, "ok, done"))
	assert.Equal(t, model.VerdictFail, verdictOnOutput(t, r, "ok"))
	assert.Equal(t, model.VerdictFail, verdictOnOutput(t, r, "ok, done, bad"))
}

func TestWhatIsNotKnownInFullIsAnErrorAndNeverAGuess(t *testing.T) {
	for why, evaluator := range map[string]string{
		"no translation":         `{"func": "check_the_weather", ` + command + `}`,
		`does not know "fuzzy"`:  `{"func": "exact_match", ` + command + `, "expected": {"type": "rule", "rules": {"expected": "x", "fuzzy": 1}}}`,
		`does not know "strict"`: `{"func": "exact_match", ` + command + `, "expected": {"type": "rule", "rules": {"expected": "x"}}, "options": {"strict": true}}`,
		"getter barometer":       `{"func": "exact_match", "result": {"type": "barometer"}, "expected": {"type": "rule", "rules": {"expected": "x"}}}`,
		"needs rules":            `{"func": "exact_match", ` + command + `}`,
	} {
		r := translated(t, evaluator)
		require.Len(t, r.Untranslated, 1, why)
		assert.Contains(t, r.Untranslated[0], why)
		assert.Equal(t, model.VerdictError, verdictOnOutput(t, r, "x"), why)
	}
}

func TestAlternativesAreNotTakenForAllOfThem(t *testing.T) {
	const get, rule = `{"type": "vm_command_line", "command": "ls"}`, `{"type": "rule", "rules": {"expected": "x"}}`
	r := translated(t, `{"func": ["exact_match", "is_in_list"], "conj": "or", "result": [`+get+`,`+get+`], "expected": [`+rule+`,`+rule+`]}`)
	assert.Len(t, r.Untranslated, 1)
	assert.Equal(t, model.VerdictError, verdictOnOutput(t, r, "xx"))
}

func TestATasksTextStaysText(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{`"`, `\`, "\n", "{{.}}", " or true", "`", "#", "你", "'", ")"}))
		text := strings.Join(pieces.Draw(rt, "text"), "")
		literal, err := json.Marshal(text)
		require.NoError(rt, err)
		r := translated(rt, `{"func": "exact_match", `+command+`, "expected": {"type": "rule", "rules": {"expected": `+string(literal)+`}}}`)
		assert.Equal(rt, model.VerdictPass, verdictOnOutput(t, r, text))
		assert.Equal(rt, model.VerdictFail, verdictOnOutput(t, r, text+"x"))
	})
}
