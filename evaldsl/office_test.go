package evaldsl_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// officeEvidence holds the office fixtures, and under other names the files that those are mistaken for.
func officeEvidence(t *testing.T) evaldsl.Evidence {
	t.Helper()
	paths, err := filepath.Glob("readers/officetest/testdata/*.*")
	require.NoError(t, err)
	files := map[string]string{"prices.csv": "Item;Price\r\n000170;1,5\r\n"}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		files[filepath.Base(path)] = string(data)
	}
	files["renamed.docx"], files["short.pptx"] = files["bees.odt"], files["talk.pptx"][:9000]
	return evaldsl.Evidence{State: stateOf(t, files)}
}

func passInBoth(t *testing.T, name string, readers [2]string, checks ...string) {
	t.Helper()
	evidence := officeEvidence(t)
	var cases []verdictCase
	for _, check := range checks {
		cases = append(cases, verdictCase{check, pass, ""})
	}
	for _, r := range readers {
		t.Run(r, func(t *testing.T) {
			judgeAll(t, evidence, cases, model.Binding{Name: "d", Expr: r + `("~/` + name + "." + r + `")`})
		})
	}
}

func TestWorkbooksInBothFormats(t *testing.T) {
	const s = `let s = d.sheets["Hives"]; `
	passInBoth(t, "hives", [2]string{"xlsx", "ods"},
		s+`s.cells["D2"].value == "000170" and s.cells["D2"].value != 170 and s.frozen_rows == 1`,
		s+`s.cells["C6"].formula == "=SUM(C2:C5)" and s.cells["C6"].value == 39.5 and s.cells["C6"].number_format == "#,##0.00"`,
		s+`s.filter.range == "A1:D5" and s.filter.columns["A"] == ["Meadow", "Orchard"] and s.hidden_rows == [5]`,
		s+`s.validation_at("B3").choices == ["Young", "Old"] and s.validation_at("C5").formula2 == "50" and s.validation_at("A1") == nil`,
		s+`any(s.formats_at("C3"), .operator == "greaterThan" and .formula == "10" and .fill == "#C6EFCE" and .bold)`,
		s+`map(s.charts, [.type, .title, .series[0].values]) == [["column", "Honey by site", "Hives!C2:C5"], ["pie", "", "Hives!C2:C5"]]`,
		s+`s.comments["A2"] == "Moved in May" and s.cells["C2"].unlocked and !s.protected and d.sheets[1].protected`,
		s+`s.page.orientation == "landscape" and s.page.paper == "A3" and s.page.footer.center == "Page {PAGE} of {NUMPAGES}"`,
		`let p = d.sheets["Pivot"].pivots[0]; [p.source, p.rows, p.columns, p.values] == ["Hives!A1:D5", ["Site"], ["Queen"], ["sum(Honey)"]]`,
		`let n = d.sheets["My notes"]; n.pictures[0].at == "E2" and n.pictures[0].pixel_width == 8 and n.cells["A3"].date == "2031-03-04"`,
	)
}

func TestTextDocumentsInBothFormats(t *testing.T) {
	passInBoth(t, "bees", [2]string{"docx", "odt"},
		`map(d.headings, .text) == ["Spring", "Summer"] and all(d.headings, .bold and .font_size == 14) and d.paragraph("Summer").new_page`,
		`let p = d.paragraph("hives"); p.align == "justify" and p.line_spacing == 2 and p.first_indent == 18 and !p.bold`,
		`map(filter(d.paragraph("hives").runs, .bold), [trim(.text), .color]) == [["strong", "#C00000"]]`,
		`map(d.under("Spring"), .list) == ["", "bullet", "decimal"] and d.paragraph("Inspect").link == "https://example.org/bees"`,
		`d.tables[0].values == [["Site", "Honey"], ["Orchard", "12"], ["All sites"]] and d.tables[0].after == "Inspect"`,
		`d.header.text == "Apiary" and d.footer.text == "Page {PAGE}" and d.page.width == 612 and d.page.margin_left == 90`,
		`map(d.comments, [.text, .on]) == [["Which hives?", "hives"]] and d.footnotes == ["With syrup."]`,
		`map(d.changes, [.kind, .text]) == [["delete", "many"], ["insert", "few"]] and d.text contains "Swarms were few"`,
		`d.pictures[0].inline and near(d.pictures[0].width, 80, 0.5) and d.styles["Title"].font_size == 26 and d.title == "Bees"`,
	)
}

func TestSlidesInBothFormats(t *testing.T) {
	passInBoth(t, "talk", [2]string{"pptx", "odp"},
		`keys(d.slides) == ["Bees", "Hives"] and d.orientation == "landscape" and d.slides[1].hidden and d.slides[1].background == "#FFFFCC"`,
		`let s = d.slides["Bees"]; s.notes == "Start slowly." and s.transition == "fade" and s.body_shapes[0].text == "Queens\nDrones"`,
		`all(d.slides, all(.title_shape.runs, .font_size == 44 and !.bold))`,
		`let b = d.slides[1].shapes[1].shapes[0]; [b.x, b.y, b.width, b.fill] == [72, 144, 144, "#FF8000"] and all(b.runs, .bold and .color == "#FFFFFF")`,
		`d.slides[1].tables[0].values[1] == ["Roof", "4"] and d.slides[1].pictures[0].description == "A dot" and d.slides[1].shapes[3].rotation == 330`,
	)
}

func TestOtherOfficeFiles(t *testing.T) {
	judgeAll(t, officeEvidence(t), []verdictCase{
		{`map(pdf("~/bees.pdf").pages, [.width, .height, .images]) == [[612, 792, 0], [612, 792, 1]]`, pass, ""},
		{`pdf("~/bees.pdf").text contains "strong in 蜂场." and "Orchard 12" in pdf("~/bees.pdf").pages[0].lines`, pass, ""},
		{`csv("~/prices.csv").records[0]["Item"] == "000170" and csv("~/prices.csv").numbers("Price") == [1.5]`, pass, ""},
		{`xlsx("~/hives-openpyxl.xlsx").sheets[0].cells["C6"].value == 39.5`, pass, ""},
		{`docx("~/bees.docx").paragraph("wasps").bold`, fail, `no paragraph holds "wasps"`},
		{`docx("~/renamed.docx").text != ""`, fail, "it is an odt document"},
		{`len(pptx("~/short.pptx").slides) > 0`, fail, "cut short"},
	})
}
