package evaldsl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/evaldsl"
)

func TestHelpers(t *testing.T) {
	judgeAll(t, evaldsl.Evidence{}, []verdictCase{
		{`all_near([1, 2], [1], 1)`, fail, ""},
		{`all_near([], [], 1)`, fail, "empty"},
		{`near_percent(-104, -100, 5) and not near_percent(1, 0, 50)`, pass, ""},
		{`map(["#1F4E78", "#DDEBF7", "#C00000", "#FFC000", "#70AD47", "#7030A0", "#F2F2F2", "#FFC7CE", "#8B4513", "#ED7D31"], color_name(#)) ==
			["blue", "blue", "red", "yellow", "green", "purple", "gray", "pink", "brown", "orange"]`, pass, ""},
		{`all(["black", "white", "gray", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"], color_name(#) == #)`, pass, ""},
		{`near(color_distance("black", "white"), 100, 0.01) and hex_color("#11223344") == "#112233"`, pass, ""},
		{`color_name("") != "red"`, fail, "no colour"},
		{`color_name("#12345") != "red"`, fail, "not a colour"},
		{`not ascending([1, 3, 2]) and not descending([1, 2]) and ascending([0.1 + 0.2, 0.3])`, pass, ""},
		{`ascending([1, "2"])`, fail, "no order"},
		{`ascending([])`, fail, "empty"},
		{`in_order([1, 2, 3], [1, 3]) and not in_order("ab", ["a", "a"])`, pass, ""},
		{`same_items([1, 2.0, 2], [2, 1, 2]) and not same_items([1, 1, 2], [1, 2, 2]) and not same_items([1], ["1"])`, pass, ""},
		{`likeness("", "") == 1 and likeness("a", "") == 0 and "你好 世界".likeness("你好世人") == 0.75`, pass, ""},
		{`likeness([[1, 2], [3, nil]], [[1, 2], [4, 5]]) == 0.5`, pass, ""},
		{`likeness("1", 1) < 1`, fail, "not of one kind"},
	})
}

func TestComparingWithTheReference(t *testing.T) {
	evidence := resavedEvidence(t)
	evidence.Reference = evidence.Before
	judgeAll(t, evidence, []verdictCase{
		{`like_reference(book)`, pass, ""},
		{`orders.likeness(reference.xlsx("~/orders.xlsx").sheets["Orders"]) == 1`, pass, ""},
		{`orders.range("A1:B1").likeness(orders.range("A1:A1")) == 0.5`, pass, ""},
	}, workbookNames...)

	program, _ := evaldsl.Compile(taskOf(`like_reference(book, except(orders.zoom))`, workbookNames...))
	assert.True(t, program.Needs().Reference)
	assert.False(t, program.Needs().Before)
	_, problems := evaldsl.Compile(taskOf(`orders.range("A1:B1") == orders.range("A1:B1")`, workbookNames...))
	assert.ErrorContains(t, problems.Err(), "compare its .values")

	users := func(text string) map[string]string { return map[string]string{"u.json": text} }
	right := stateOf(t, users(`{"ann": {"role": "admin"}, "bo": {}, "list": [{"n": 1}]}`))
	wrong := stateOf(t, users(`{"ann": {"role": "guest"}, "bo": {}, "list": [{"n": 1}]}`))
	judgeAll(t, evaldsl.Evidence{State: wrong, Before: right, Reference: right}, []verdictCase{
		{`like_reference(json("u.json"))`, fail, `is "guest", and in the reference "admin"`},
		{`like_reference(json("u.json"), except(json("u.json")["*"].role))`, pass, ""},
		{`unchanged(json("u.json")["*"].role)`, fail, `was "admin"`},
		{`unchanged(json("u.json")["*"].rloe)`, errored, "at the start"},
		{`unchanged(json("u.json").list["*"].n)`, pass, ""},
		{`like_reference(json("u.json").list["*"].m)`, errored, `has no "m"`},
	})
}
