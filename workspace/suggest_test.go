package workspace_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/workspace"
)

func verdictOn(t testing.TB, pack *model.TaskPack, provider vmctl.Provider, folder string) model.Judgement {
	state, err := model.OpenFolderState(folder)
	require.NoError(t, err)
	defer state.Close()
	judgement, err := workspace.Check(t.Context(), pack, state, provider)
	require.NoError(t, err)
	return judgement
}

func TestDraftsJudgeOutcomes(t *testing.T) {
	svg := func(body string) home {
		return home{"a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><circle id="sun" cx="30" cy="30" r="20" fill="red"/>` + body + `</svg>`}
	}
	square := func(id string, x int) string {
		return fmt.Sprintf(`<rect id="%s" x="%d" y="10" width="30" height="30" fill="blue"/>`, id, x)
	}
	page := func(items string) home {
		return home{"a.html": "<title>Quay</title><ul>" + items + "</ul><p>Open daily."}
	}
	script := func(lines string) home { return home{"a.conf": "one\ntwo\nthree\n" + lines + "five\nsix\n"} }
	book := func(edits ...func(*excelize.File)) home { return home{"a.xlsx": orderBook(t, 4, edits...)} }
	for name, c := range map[string]struct {
		say           string
		before, after home
		right, wrong  []home
	}{
		"formulas": {
			"Head column D Total, and fill it with formulas.", book(), book(totals(product)),
			[]home{book(totals(func(row string) string { return "PRODUCT(B" + row + ":C" + row + ")" }))},
			[]home{book(totals(func(row string) string { return "B" + row + "+C" + row })), book(totals(product), boldHeader)},
		},
		"a shape with a made-up id": {
			"Draw a square of 30 px at x 100, y 10.", svg(""), svg(square("rect12", 100)),
			[]home{svg(square("rect871", 100))},
			[]home{svg(square("rect12", 120)), svg(square("rect12", 100) + square("rect13", 150))},
		},
		"a list item": {
			"Add Map after Home.", page("<li>Home<li>Menu"), page("<li>Home<li>Map<li>Menu"),
			[]home{page("\n <li>Home</li>\n <li>Map</li>\n <li>Menu</li>\n")},
			[]home{page("<li>Home<li>Menu<li>Map"), page("<li>Home<li>Map<li>Prices")},
		},
		"settings": {
			"Set size to 16.", home{"a.json": `{"size": 12, "tabs": [2, 4]}`}, home{"a.json": `{"size": 16, "tabs": [2, 4]}`},
			[]home{{"a.json": "{\"tabs\": [2, 4], // kept\n\"size\": 16.0}"}},
			[]home{{"a.json": `{"size": "16", "tabs": [2, 4]}`}, {"a.json": `{"size": 16, "tabs": [2]}`}},
		},
		"a line": {
			"Change four to 4.", script("four\n"), script("4\n"),
			[]home{script("4  \r\n\n")},
			[]home{script("four\n4\n"), {"a.conf": "one\nthree\n4\nfive\nsix\n"}},
		},
		"a move": {
			"Move a.txt to done.", home{"a.txt": "a", "b.txt": "b"}, home{"a.txt": gone, "done/a.txt": "a"},
			[]home{{"a.txt": gone, "done/a.txt": "a", "done/.directory": "view"}},
			[]home{{"done/a.txt": "a"}, {"a.txt": gone, "done/a.txt": "a", "b.txt": gone}, {"a.txt": gone, "done/a.txt": "a", "done/b.txt": "b"}},
		},
		"media": {
			"Halve the volume and mirror the picture.", home{"a.wav": tone(1), "a.png": gradient(false)}, home{"a.wav": tone(0.5), "a.png": gradient(true)},
			[]home{{"a.wav": tone(0.501), "a.png": gradient(true)}},
			[]home{{"a.wav": tone(0.25), "a.png": gradient(true)}, {"a.wav": tone(0.5)}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			pack := drafted(t, c.say, c.before, c.before.with(c.after))
			assert.Empty(t, survivors(audited(t, pack)))
			for want, states := range map[model.Verdict][]home{model.VerdictPass: c.right, model.VerdictFail: c.wrong} {
				for i, state := range states {
					judgement := verdictOn(t, pack, nil, c.before.with(state).folder(t))
					assert.Equal(t, want, judgement.Verdict, "state %d: %s", i, judgement.Reason)
				}
			}
		})
	}
}

func TestADraftOfAnySettingsPassesItsReferenceAndFailsItsStart(t *testing.T) {
	var value func(depth int) *rapid.Generator[any]
	value = func(depth int) *rapid.Generator[any] {
		kinds := []*rapid.Generator[any]{rapid.SampledFrom([]any{nil, true, false, 0, 7, 1.5, "", "a", `q"#`, "*"})}
		if depth > 0 {
			kinds = append(kinds, rapid.SliceOfN(value(depth-1), 0, 3).AsAny(), rapid.MapOfN(rapid.SampledFrom([]string{"a", "b c", "name"}), value(depth-1), 0, 3).AsAny())
		}
		return rapid.OneOf(kinds...)
	}
	settings := func(seed int) home {
		data, err := json.Marshal(map[string]any{"v": value(3).Example(seed), "kept": 1})
		require.NoError(t, err)
		return home{"s.json": string(data)}
	}
	for seed := range 30 {
		if before, after := settings(2*seed), settings(2*seed+1); before["s.json"] != after["s.json"] {
			assert.True(t, audited(t, drafted(t, "", before, after)).Proven, "%s to %s", before, after)
		}
	}
}

func TestSuggestionsAreAcceptedLoosenedAndIgnored(t *testing.T) {
	pack := drafted(t, "Set size to 160, theme to dark and wrap on.", home{"s.json": `{"size": 12}`}, home{"s.json": `{"size": 160, "theme": "dark", "wrap": true}`})
	doc, err := workspace.OpenDocument(pack.Path)
	require.NoError(t, err)
	defer doc.Close()
	own := model.Check{Name: "Mine", Expr: `json("~/s.json").theme == "dark"`}
	require.NoError(t, doc.Edit("Write", func(task *model.Task) {
		task.Let, task.Checks = []model.Binding{{Name: "s", Expr: "1"}}, []model.Check{own}
	}))
	look := func() (*workspace.Suggestions, map[string]workspace.Suggestion) {
		all, err := workspace.Suggest(t.Context(), doc.Pack(), nil)
		require.NoError(t, err)
		byID := map[string]workspace.Suggestion{}
		for _, s := range all.Items {
			byID[strings.TrimPrefix(s.ID, "s.json/")] = s
		}
		return all, byID
	}
	_, items := look()
	assert.Equal(t, workspace.Covered, items["theme"].Coverage)
	assert.Equal(t, workspace.Uncovered, items["size"].Coverage)

	require.NoError(t, workspace.Loosen(doc, items["size"].Change, items["size"].Looser[0]))
	require.NoError(t, workspace.Ignore(doc, items["wrap"].Change))
	all, items := look()
	assert.True(t, items["size"].Accepted)
	assert.True(t, items["wrap"].Ignored)
	assert.Empty(t, all.Pending())
	assert.Empty(t, all.Audit.Open())
	assert.Equal(t, own, doc.Task().Checks[0])

	require.NoError(t, workspace.Unignore(doc, items["wrap"].Change))
	all, _ = look()
	finding := all.Audit.Open()[0]
	assert.Error(t, workspace.Waive(doc, finding, " "))
	require.NoError(t, workspace.FixFinding(doc, finding))
	all, _ = look()
	assert.Empty(t, all.Audit.Open())
	assert.Empty(t, doc.Problems())
}

func TestADraftKeepsOnlyWhatRightRunsAgreeOn(t *testing.T) {
	before := home{"s.json": `{"size": 12, "seen": 1, "font": "a"}`}
	pack := drafted(t, "Set size to 16.", before, home{"s.json": `{"size": 16, "seen": 2, "font": "a"}`})
	other := drafted(t, "Set size to 16.", before, home{"s.json": `{"size": 16, "seen": 9, "font": "a", "last": 3}`})
	require.NoError(t, os.Rename(filepath.Join(other.Path, "runs/reference.run.jsonl"), filepath.Join(pack.Path, "runs/second.run.jsonl")))
	content, err := filepath.Glob(filepath.Join(other.Path, "runs/content/*/*"))
	require.NoError(t, err)
	for _, file := range content {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		_, err = pack.Runs.Store().PutBytes(data)
		require.NoError(t, err)
	}
	pack.Task.Checks = nil
	all, err := workspace.Suggest(t.Context(), pack, nil)
	require.NoError(t, err)
	var expressions []string
	for _, c := range all.Pending() {
		expressions = append(expressions, c.Check.Expr)
	}
	assert.Equal(t, []string{`s["size"] == 16`, `unchanged(s, except(s["last"], s["seen"], s["size"]))`}, expressions)
}

func TestLearnNoiseKeepsResavedRuns(t *testing.T) {
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("opens Calc twice; set STUDIO_LONG=1")
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../tasks/calc/order-totals")))
	doc, err := workspace.OpenDocument(dir)
	require.NoError(t, err)
	defer doc.Close()
	provider := desktoptest.Sandbox(t)
	require.NoError(t, workspace.NewDesk(doc, provider).LearnNoise(t.Context()))
	assert.Subset(t, doc.RunNames(), []string{model.ResavedRun, model.SavedAgainRun})
	all, err := workspace.Suggest(t.Context(), doc.Pack(), provider)
	require.NoError(t, err)
	assert.True(t, all.NoiseKnown)
	assert.Empty(t, all.Audit.Findings)
}

// TestCorpusDrafts drafts each labelled case of the corpus, and judges its right and wrong results.
func TestCorpusDrafts(t *testing.T) {
	corpus := os.Getenv("STUDIO_CORPUS")
	if corpus == "" {
		t.Skip("STUDIO_CORPUS is not set")
	}
	cases, err := filepath.Glob(filepath.Join(corpus, "cases", "*", "case.json"))
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	provider := desktoptest.Sandbox(t)
	for _, file := range cases {
		dir := filepath.Dir(file)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var about struct{ App, Instruction string }
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal(data, &about))
			if (about.App == "blender" || about.App == "video") && os.Getenv("STUDIO_LONG") == "" {
				t.Skip("its reader runs a heavy program; set STUDIO_LONG=1")
			}
			from := workspace.Folders{Before: filepath.Join(dir, "before"), After: filepath.Join(dir, "reference"), Instruction: about.Instruction}
			if _, err := os.Stat(filepath.Join(dir, "resaved")); err == nil {
				from.Resaved = filepath.Join(dir, "resaved")
			}
			out := filepath.Join(t.TempDir(), "task")
			analysis, err := workspace.DraftTask(t.Context(), from, provider, out)
			require.NoError(t, err)
			pack, err := model.OpenTask(out)
			require.NoError(t, err)
			assert.LessOrEqual(t, len(pack.Task.Checks), 10)
			for pattern, want := range map[string]model.Verdict{"right-*": model.VerdictPass, "wrong-*": model.VerdictFail} {
				states, _ := filepath.Glob(filepath.Join(dir, pattern))
				for _, state := range states {
					judgement := verdictOn(t, pack, provider, state)
					assert.Equal(t, want, judgement.Verdict, "%s: %s", filepath.Base(state), judgement.Reason)
				}
			}
			report, err := workspace.Audit(t.Context(), pack, provider)
			require.NoError(t, err)
			assert.Empty(t, survivors(report))

			first := analysis.Changes[0]
			changed := strconv.Quote(append(first.Paths, first.File)[0])
			pack.Task.Checks = []model.Check{{Name: "It changed", Expr: fmt.Sprintf(`file(%s).sha256 != (before.file(%s).sha256 ?? "")`, changed, changed)}}
			report, err = workspace.Audit(t.Context(), pack, provider)
			require.NoError(t, err)
			assert.True(t, report.Proven)
			assert.NotEmpty(t, report.Open())
		})
	}
}
