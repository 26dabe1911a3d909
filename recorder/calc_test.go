package recorder

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

const orders = "~/orders.xlsx"

// startCalc opens a small workbook, with the question about keeping its format left on.
func startCalc(t testing.TB) *rig {
	app, _ := templates.FindApp("calc")
	r := newRig(t, app.Home)
	for path, text := range app.Home.Files {
		r.put(path, strings.Replace(text, `"WarnAlienFormat"><value>false`, `"WarnAlienFormat"><value>true`, 1))
	}
	book := excelize.NewFile()
	require.NoError(t, book.SetSheetRow("Sheet1", "A1", &[]any{"Item", "Count", "Price"}))
	for row := 2; row <= 6; row++ {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", row), &[]any{fmt.Sprint("Part ", row), row, 1.5}))
	}
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	r.put(orders, data.String())
	return r.launch("set -- " + orders + "; " + app.Open)
}

// cell finds a cell by asking what is where, along the diagonal and then along its row and column.
func (p *person) cell(name string) image.Point {
	var first image.Rectangle
	p.until(func(ctx context.Context) bool {
		for y := 120; y < 260 && first.Empty(); y += 8 {
			if control, _ := p.Guest().ControlAt(ctx, image.Pt(70, y)); strings.HasSuffix(control.Name, "A1") {
				first = areaOf(control.Rect)
			}
		}
		return !first.Empty()
	})
	column, row, err := excelize.CellNameToCoordinates(name)
	require.NoError(p.t, err)
	return first.Min.Add(image.Pt(first.Dx()*(2*column-1)/2, first.Dy()*(2*row-1)/2))
}

func workInCalc(p *person) {
	p.shows("orders.xlsx")
	p.find("menu", "View")
	d1, d2, d6, a1, c1 := p.cell("D1"), p.cell("D2"), p.cell("D6"), p.cell("A1"), p.cell("C1")
	p.click(d1)
	p.write("Totak")
	p.keys("backspace")
	p.write("l\n=B2*C2\n")
	p.drag(d2, d6)
	p.click(p.find("menu", "Sheet"))
	p.glide(p.find("menu", "Fill Cells"), 0)
	down := p.find("menu item", "Fill Down")
	p.glide(image.Pt(down.X, p.at.Y), 0)
	p.click(down)

	p.drag(c1, a1)
	p.keys("ctrl+1")
	p.shows("Format Cells")
	p.click(p.find("page tab", "Alignment"))
	p.click(p.find("check box", "Wrap text automatically"))
	p.click(p.find("button", "OK"))
	p.shows("orders.xlsx")

	p.press(image.Pt(a1.X-10, a1.Y-52), vmctl.ButtonLeft, 3) // the name box
	p.write("A2\n")
	p.click(p.find("menu", "View"))
	p.click(p.find("menu item", "Freeze Rows and Columns"))
	p.press(d6, vmctl.WheelDown, 2)
	p.keys("ctrl+s")
	p.shows("Confirm File Format")
	p.keys("enter")
	p.until(func(context.Context) bool {
		return slices.ContainsFunc(p.recorder.journal.copy().Steps, func(s model.Step) bool { return len(s.Saved) > 0 })
	})
}

func assertWorkDone(t testing.TB, r *rig) {
	book, err := excelize.OpenReader(strings.NewReader(r.read(orders)))
	require.NoError(t, err)
	columns, err := book.GetCols("Sheet1")
	require.NoError(t, err)
	require.Len(t, columns, 4)
	assert.Equal(t, []string{"Total", "3", "4.5", "6", "7.5", "9"}, columns[3])
	panes, err := book.GetPanes("Sheet1")
	require.NoError(t, err)
	assert.Equal(t, []any{true, 0, 1}, []any{panes.Freeze, panes.XSplit, panes.YSplit})
	for cell, want := range map[string]bool{"A1": true, "C1": true, "D1": false, "A2": false} {
		id, _ := book.GetCellStyle("Sheet1", cell)
		style, err := book.GetStyle(id)
		require.NoError(t, err)
		assert.Equal(t, want, style.Alignment != nil && style.Alignment.WrapText, cell)
	}
}

func TestASessionInCalcReplays(t *testing.T) {
	ways, repeats := map[string][]func(*Options){"with the tree": nil}, 1
	if long() {
		ways["on pixels alone"], repeats = []func(*Options){blind}, 20
	}
	for name, adjust := range ways {
		t.Run(name, func(t *testing.T) {
			p := startCalc(t).shows("orders.xlsx").record(adjust...)
			workInCalc(p)
			run := p.stop()
			assertWorkDone(t, p.rig)
			require.NoError(t, p.Stop())
			assert.Contains(t, actionsOf(run), "move", "the hover that opened the submenu")
			assert.Equal(t, []string{model.GuestPath(orders)}, run.Steps[len(run.Steps)-1].Saved)

			for range repeats {
				t.Run("replay", func(t *testing.T) {
					fresh := startCalc(t)
					if adjust != nil {
						fresh.Desktop = altered{Desktop: fresh.Desktop}
					}
					require.NoError(t, fresh.replay(p.runs, run, defaultDeadline))
					assertWorkDone(t, fresh)
				})
			}
		})
	}
}
