package workspace_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/evaldsl/audit"
	"deskstudio/model"
	"deskstudio/workspace"
)

// home is files by their paths below the guest's home.
type home map[string]string

func (h home) with(more home) home {
	all := home{}
	for _, files := range []home{h, more} {
		for name, content := range files {
			if all[name] = content; content == gone {
				delete(all, name)
			}
		}
	}
	return all
}

const gone = "\x00gone"

func (h home) folder(t testing.TB) string {
	root := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(root, model.Home), 0o755))
	for name, content := range h {
		file := filepath.Join(root, model.Home, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
		require.NoError(t, os.WriteFile(file, []byte(content), 0o644))
	}
	return root
}

func drafted(t testing.TB, instruction string, before, after home) *model.TaskPack {
	dir := filepath.Join(t.TempDir(), "task")
	_, err := workspace.DraftTask(t.Context(), workspace.Folders{Before: before.folder(t), After: after.folder(t), Instruction: instruction}, nil, dir)
	require.NoError(t, err)
	pack, err := model.OpenTask(dir)
	require.NoError(t, err)
	return pack
}

// audited audits the task with these checks in place of its own, or with its own if none are given.
func audited(t testing.TB, pack *model.TaskPack, expressions ...string) *audit.Report {
	edited := *pack
	if edited.Task = pack.Task.Clone(); len(expressions) > 0 {
		edited.Task.Checks = nil
	}
	for _, expression := range expressions {
		edited.Task.Checks = append(edited.Task.Checks, model.Check{Name: expression, Expr: expression})
	}
	report, err := workspace.Audit(t.Context(), &edited, nil)
	require.NoError(t, err)
	return report
}

func survivors(report *audit.Report) map[string][]string {
	all := map[string][]string{}
	for _, f := range report.Open() {
		all[f.ID] = f.Survivors
	}
	return all
}

// orderBook is a workbook of orders, after any edits.
func orderBook(t testing.TB, rows int, edits ...func(*excelize.File)) string {
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"Item", "Quantity", "Price"}))
	for row := 2; row < rows+2; row++ {
		cell, _ := excelize.CoordinatesToCellName(1, row)
		require.NoError(t, book.SetSheetRow("Sheet1", cell, &[]any{"item " + cell, row * 7 % 11, row + 1}))
	}
	for _, edit := range edits {
		edit(book)
	}
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.String()
}

func totals(formula func(row string) string) func(*excelize.File) {
	return func(book *excelize.File) {
		_ = book.SetCellStr("Sheet1", "D1", "Total")
		for _, row := range []string{"2", "3", "4", "5"} {
			_ = book.SetCellFormula("Sheet1", "D"+row, formula(row))
		}
	}
}

func product(row string) string { return "B" + row + "*C" + row }

func boldHeader(book *excelize.File) {
	style, _ := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}})
	_ = book.SetCellStyle("Sheet1", "A1", "C1", style)
}

func totalsTask(t testing.TB) *model.TaskPack {
	before := home{"orders.xlsx": orderBook(t, 4), "notes.txt": "keep\n"}
	return drafted(t, "Head column D Total, and fill it with formulas for quantity times price.", before,
		before.with(home{"orders.xlsx": orderBook(t, 4, totals(product))}))
}

func tone(loudness float64) string {
	var wav bytes.Buffer
	samples := make([]int16, 4000)
	for i := range samples {
		samples[i] = int16(loudness * 12000 * math.Sin(float64(i)/3))
	}
	for _, part := range []any{
		[]byte("RIFF"), uint32(36 + 2*len(samples)), []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{8000, 16000}, []uint16{2, 16},
		[]byte("data"), uint32(2 * len(samples)), samples,
	} {
		_ = binary.Write(&wav, binary.LittleEndian, part)
	}
	return wav.String()
}

func gradient(mirrored bool) string {
	m := image.NewRGBA(image.Rect(0, 0, 48, 32))
	for i := range 48 * 32 {
		x := i % 48
		if mirrored {
			x = 47 - x
		}
		m.Set(i%48, i/48, color.RGBA{uint8(5 * x), uint8(i / 8), 90, 255})
	}
	var out bytes.Buffer
	_ = png.Encode(&out, m)
	return out.String()
}

func TestAuditFlagsACheckOnTheHeaderAlone(t *testing.T) {
	pack := totalsTask(t)
	assert.Empty(t, audited(t, pack).Findings)

	report := audited(t, pack, `xlsx("~/orders.xlsx").sheets[0].cells["D1"].value == "Total"`)
	found := survivors(report)
	assert.Contains(t, found["unchecked:orders.xlsx/Sheet1/D2:D5"], `orders.xlsx: sheets["Sheet1"].cells["D2"] is nil, not 9`)
	assert.Contains(t, found["inexact:orders.xlsx/Sheet1/D2:D5"], "D5 holds the right value, typed in and not calculated")
	assert.Contains(t, found["unguarded:other-files"], "~/notes.txt is deleted")
	assert.Contains(t, found, "unguarded:orders.xlsx/rest")
	assert.NotContains(t, found, "unchecked:orders.xlsx/Sheet1/D1")
	assert.Less(t, report.Score, 0.5)
}

func TestAuditFlagsWordsWithoutTheirFormatting(t *testing.T) {
	pack := drafted(t, "Make the header bold.", home{"a.xlsx": orderBook(t, 2)}, home{"a.xlsx": orderBook(t, 2, boldHeader)})
	found := survivors(audited(t, pack, `xlsx("~/a.xlsx").sheets[0].range("A1:C1").values == ["Item", "Quantity", "Price"]`))
	assert.Contains(t, found["unchecked:a.xlsx/Sheet1/A1:C1/format"], `a.xlsx: sheets["Sheet1"].cells["B1"].bold is false, not true`)
	assert.Contains(t, found, "wrong-passes:start")
}

func TestAuditFlagsMediaCheckedByLengthOrSize(t *testing.T) {
	pack := drafted(t, "Make tone.wav and ramp.png.", home{}, home{"tone.wav": tone(1), "ramp.png": gradient(false)})
	assert.Empty(t, audited(t, pack).Findings)
	found := survivors(audited(t, pack, `audio("~/tone.wav").duration == 0.5`, `image("~/ramp.png").width == 48`))
	assert.Contains(t, found["inexact:tone.wav/content"], "tone.wav is silent, blank or black")
	assert.Contains(t, found["inexact:ramp.png/content"], "ramp.png is silent, blank or black")
}

func TestAuditFlagsAnAnswerAmongTheAssets(t *testing.T) {
	before := home{"a.json": `{"size": 1}`, "gold/expected.json": `{ "size":2 }`}
	found := survivors(audited(t, drafted(t, "Set size to 2.", before, before.with(home{"a.json": `{"size": 2}`}))))
	assert.Equal(t, map[string][]string{"answer:~/gold/expected.json": {"~/gold/expected.json is copied to ~/a.json"}}, found)
}

func TestAuditFlagsATestThatTheAgentCanEdit(t *testing.T) {
	const command = "python3 test_sum.py"
	before := home{"sum.py": "x = 1\n", "test_sum.py": "from sum import x\nassert x == 2\n"}
	pack := drafted(t, "Mend sum.py.", before, before.with(home{"sum.py": "x = 2\n"}))
	// The answer is stored with the reference, as a desktop would have left it. Mutants then have no desktop to ask.
	run, err := pack.Reference()
	require.NoError(t, err)
	end, err := pack.Runs.State(run.End)
	require.NoError(t, err)
	end.SetReading(model.ReadingKey{Kind: model.ReadingRun, Arg: command}, model.Reading{})
	run.End, err = end.Save()
	require.NoError(t, err)
	require.NoError(t, pack.Runs.Save(run))

	check := `run("` + command + `").code == 0`
	report := audited(t, pack, check)
	assert.Contains(t, survivors(report), "editable:~/test_sum.py")
	assert.Positive(t, report.Total.Untested)
	assert.Equal(t, 1, report.Total.Caught, "only the reference could be judged")
	assert.NotContains(t, survivors(audited(t, pack, check, `files_unharmed("~")`)), "editable:~/test_sum.py")

	pack.Task.Private = []model.PrivateFile{{From: "assets/home/test_sum.py", Path: "~/test_sum.py"}}
	assert.NotContains(t, survivors(audited(t, pack, check)), "editable:~/test_sum.py")
}

func TestAuditFlagsIdleChecksAndPhasesAndAdvises(t *testing.T) {
	pack := drafted(t, "Edit.", home{"a.json": `{"title": "x"}`}, home{"a.json": `{"title": "x"}`, "b.xlsx": orderBook(t, 1), "c.txt": "hi\n"})
	assert.Contains(t, audited(t, pack).Advice, `the checks require the file name "b.xlsx", which the instruction never gives`)
	assert.Contains(t, survivors(audited(t, pack, "1 == 1")), "never-fails:1 == 1")
	assert.NotContains(t, survivors(audited(t, pack, `not exists("~/junk")`)), `never-fails:not exists("~/junk")`)

	pack = drafted(t, "x", home{"a.xlsx": orderBook(t, 4)}, home{"a.xlsx": orderBook(t, 4, totals(product), boldHeader)})
	pack.Task.Phases = []model.Phase{{Say: "Make the header bold."}, {Say: "Never mind the colour."}, {Say: "Add Total, with formulas."}}
	run, err := pack.Reference()
	require.NoError(t, err)
	for phase := range pack.Task.Phases {
		run.Steps = append(run.Steps, model.Step{Phase: phase, Action: model.Action{Type: model.Key, Keys: "a"}})
	}
	require.NoError(t, pack.Runs.Save(run))
	found := survivors(audited(t, pack, `xlsx("~/a.xlsx").sheets[0].cells["D1"].value == "Total"`))
	assert.Contains(t, found, "idle-phase:1")
	assert.NotContains(t, found, "idle-phase:2")
	assert.NotContains(t, found, "idle-phase:3")
}

func TestBuildRefusesABrokenEvaluatorAndRecordsTheAudit(t *testing.T) {
	pack := totalsTask(t)
	built, err := workspace.Build(t.Context(), pack, nil, t.TempDir())
	require.NoError(t, err)
	bundle, err := model.OpenTask(built.Path)
	require.NoError(t, err)
	defer bundle.Close()
	assert.Equal(t, audited(t, bundle).Summary(), bundle.Manifest.Audit)
	assert.Equal(t, 1.0, bundle.Manifest.Audit.Score)

	for id, checks := range map[string][]model.Check{
		"broken":                nil,
		"wrong-passes:start":    {{Name: "there", Expr: `exists("~/orders.xlsx")`}},
		"right-fails:reference": {{Name: "elsewhere", Expr: `exists("~/other.xlsx")`}},
	} {
		pack.Task.Checks, pack.Task.Waivers = checks, []model.Waiver{{Finding: id, Reason: "it cannot be waived"}}
		out := t.TempDir()
		_, err := workspace.Build(t.Context(), pack, nil, out)
		assert.ErrorAs(t, err, new(model.Problems), id)
		assert.NoFileExists(t, filepath.Join(out, "task"+model.BundleSuffix))
		assert.Contains(t, survivors(audited(t, pack)), id)
	}
}

func TestShippedOrderTotalsAuditsClean(t *testing.T) {
	pack, err := model.OpenTask("../tasks/calc/order-totals")
	require.NoError(t, err)
	report := audited(t, pack)
	assert.Empty(t, report.Findings)
	assert.True(t, report.Proven)
}
