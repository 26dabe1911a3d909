package evaldsl_test

import (
	"testing"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

const settings = `{
	// as an editor saves it
	"font": {"size": 14}, "none": null, "empty": [], "sizes": [1, 2.0, 0.3], "name": "你好é", "flag": true,
	"rows": [{"n": 1, "ok": true}, {"n": 2, "ok": false}, {"n": 3}],
} // end`

func settingsEvidence(t *testing.T) (evaldsl.Evidence, model.Binding) {
	return evaldsl.Evidence{
		State:  stateOf(t, map[string]string{"s.json": settings, "bad.json": `{"a": `, "new.txt": "\ufeffhello\n"}),
		Before: stateOf(t, map[string]string{"s.json": `{"font": {"size": 12}, "name": "old"}`, "bad.json": "["}),
	}, model.Binding{Name: "s", Expr: `json("~/s.json")`}
}

func TestAbsenceFailsUnlessAskedAbout(t *testing.T) {
	evidence, s := settingsEvidence(t)
	judgeAll(t, evidence, []verdictCase{
		{`json("~/s.json").theme != "dark"`, fail, `json("~/s.json") has no "theme"`},
		{`not (s.fnot.size == 1)`, fail, `s has no "fnot" (it has "font")`},
		{`s.sizes[3] != 1`, fail, "has no item 3"},
		{`s.none.x != 1`, fail, "is nil"},
		{`file("~/no").text != "x"`, fail, "~/no does not exist"},
		{`first(s.empty) != 1`, fail, "has no item 0"},
		{`find(s.sizes, # > 5) != 1`, fail, "no item matches"},
		{`max(s.empty) != 1`, fail, "empty"},
		{`all(s.empty, # > 0)`, fail, "the list is empty"},
		{`not all(s.empty, # > 0)`, fail, "the list is empty"},
		{`all(s.sizes[:10], # > 0)`, fail, "only 3 items"},
		{`(s.font[s.nokey] ?? 1) == 1`, fail, "nokey"},
		{`s.a.b?.c == nil`, fail, `no "a"`},
		{`s?.font.weight == nil`, fail, `no "weight"`},
		{`(json("~/bad.json").a ?? 1) == 1`, fail, "not valid JSON"},
		{`none(s.empty, # > 0) and s.none == nil`, pass, ""},
		{`exists("~/s.json") and exists("~") and not exists("~/no")`, pass, ""},
		{`"font" in s and "theme" not in s and 2 in s.sizes`, pass, ""},
		{`s?.theme == nil and s.theme?.x == nil and s?.theme.x["y"].z == nil and s.sizes?.[9] == nil`, pass, ""},
		{`(s.a.b.c ?? 5) == 5 and (json("~/no").a ?? 6) == 6 and (s.font.size ?? 0) == 14`, pass, ""},
		{`get(s, "theme") == nil and find(s.sizes, # > 5) == nil and (find(s.rows, .n > 5).n ?? 0) == 0`, pass, ""},
	}, s)
}

func TestFaultsBelongToTheirState(t *testing.T) {
	evidence, s := settingsEvidence(t)
	judgeAll(t, evidence, []verdictCase{
		{`s.name > 1`, fail, "is not a number"},
		{`s.name`, fail, "not true or false"},
		{`s.flag and s.font.size`, fail, "not true or false"},
		{`not (s.none contains "x")`, fail, "nil is not text"},
		{`upper(s.font) == "x"`, fail, "upper(s.font)"},
		{`s.font.size / 0 != 1`, fail, "division by zero"},
		{`file("~").size > 0`, fail, "not a regular file"},
		{`s.font.size > old.font.size`, pass, ""},
		{`s.name > old.font.size`, fail, "is not a number"},
		{`s.font.size > old.name`, errored, "is not a number"},
		{`near(s.font.size, old.name, 1)`, errored, "is not a number"},
		{`old.theme != 1`, errored, `old has no "theme"`},
		{`all([old.font], #.weight != 1)`, errored, "weight"},
		{`before.file("~/new.txt").size > 0`, errored, "does not exist"},
		{`before.json("~/bad.json") == []`, errored, "not valid JSON"},
		{`not before.exists("~/new.txt") and (old.theme ?? 1) == 1`, pass, ""},
		{`reference.exists("~/s.json")`, errored, "no reference"},
		{`not exists("/etc/hosts")`, errored, "not captured"},
		{`(file("/etc/hosts").text ?? "") == ""`, errored, "not captured"},
		{`(live("date").stdout ?? "") == ""`, errored, "not captured"},
	}, s, model.Binding{Name: "old", Expr: `before.json("~/s.json")`})
}

func TestValues(t *testing.T) {
	evidence, s := settingsEvidence(t)
	judgeAll(t, evidence, []verdictCase{
		{`0.1 + 0.2 == 0.3 and 0.1 + 0.2 <= 0.3 and not (0.1 + 0.2 > 0.3)`, pass, ""},
		{`1.00000000000001 != 1.00000000000002 and 1 / 3 == 0.333333333333333`, pass, ""},
		{`{a: [s.sizes]} == {a: [[1.0, 2, 0.1 + 0.2]]} and 0.1 + 0.2 in s.sizes`, pass, ""},
		{`uniq([1, 1.0, 0.3, 0.1 + 0.2, "1"]) == [1, 0.3, "1"]`, pass, ""},
		{`sum(1..100000, 0.1) == 10000 and sum([]) == 0`, pass, ""},
		{`4294967296 * 4294967296 > 0 and s.sizes[1] % 2 == 0 and len(1..s.sizes[1]) == 2`, pass, ""},
		{`string(1234567.0) == "1234567" and -s.font.size == -14`, pass, ""},
		{`keys({b: 1, c: 2, a: 3}) == ["a", "b", "c"] and values({b: 1, a: 3}) == [3, 1]`, pass, ""},
		{`len(groupBy(s.rows, .n % 2)[1]) == 2 and toPairs(s.font) == [["size", 14]]`, pass, ""},
		{`s.name[1:] == "好é" and len(s.name) == 3 and indexOf(s.name, "é") == 2`, pass, ""},
		{`reduce(1..4, #acc + #, 0) == 10 and sortBy(s.rows, -.n)[0].n == 3 and count([true, false]) == 1`, pass, ""},
		{`let n = s.font.size; if n > 10 { 1 < n < 20 } else { false }`, pass, ""},
		{`join(sort(split("b,a", ",")), "") == "ab" and max(s.sizes) == 2 and (s.rows | map(.n) | last()) == 3`, pass, ""},
		{`file("~/new.txt").text == "hello\n" and file("new.txt").size == 9 and not file("~/new.txt").executable`, pass, ""},
		{`file("~/new.txt").sha256 matches "^[0-9a-f]{64}$" and date("2031-03-04") > date("2031-03-03")`, pass, ""},
		{`near(1.1, 1, 0.1) and not near(1.2, 1, 0.1)`, pass, ""},
		{`unchanged(s, except(s.font.size, s.none, s.empty, s.sizes, s.flag, s.rows))`, fail, `["name"] was "old", is "你好é"`},
		{`unchanged(s.font, except(s.font["*"]))`, pass, ""},
		{`unchanged(s.fnot)`, errored, "at the start"},
		{`unchanged(s, except(json("~/other.json").a))`, errored, "an exception is not in"},
	}, s)
}
