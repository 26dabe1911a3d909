package beforeafter

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace/sidebyside"
)

// The measures of a grid. The headings take one row and the gutter.
const (
	cellWidth  float32 = 68
	cellHeight float32 = 22
	gutter     float32 = 40
)

// grids is a sheet before and after. The two scroll together.
type grids struct {
	sidebyside.Grid
	sides    [2]*grid
	formulas bool
	detail   *kit.Text
}

// grid is one side, and the layout of its sheet. It builds only the cells in view.
type grid struct {
	*grids
	cells  map[spreadsheet.Ref]sidebyside.Cell
	color  fyne.ThemeColorName // of a changed cell
	scroll *container.Scroll
	sheet  *fyne.Container
	boxes  []*box
}

type box struct {
	*kit.Surface
	text *kit.Text
}

func newGrids(of sidebyside.Grid) fyne.CanvasObject {
	g := &grids{Grid: of, detail: kit.Code("").In(theme.Muted).Clip()}
	g.sides = [2]*grid{{grids: g, cells: of.Before, color: theme.Danger}, {grids: g, cells: of.After, color: theme.Success}}
	var halvesShown [2]fyne.CanvasObject
	for i, side := range g.sides {
		side.sheet = container.New(side)
		side.scroll = container.NewScroll(side.sheet)
		side.scroll.OnScrolled = g.scrollTo
		halvesShown[i] = framed(theme.Raised, container.New(viewport{side}, side.scroll))
	}
	toggle := kit.NewButton("Show formulas", theme.IconCode, nil).As(kit.Quiet)
	toggle.OnTapped = func() {
		g.formulas = !g.formulas
		toggle.Set(map[bool]string{false: "Show formulas", true: "Show values"}[g.formulas], theme.IconCode, kit.Quiet)
		g.scrollTo(g.sides[0].scroll.Offset)
	}
	next := kit.NewButton("Next change", theme.IconDown, g.showNext).As(kit.Quiet)
	g.describe(of.First)
	return kit.Column(4, kit.Grow(halves("Before", "After", halvesShown[0], halvesShown[1])), kit.Line(2, kit.Grow(g.detail), next, toggle))
}

// describe spells out a cell, which its box may cut short.
func (g *grids) describe(at spreadsheet.Ref) {
	whole := func(c sidebyside.Cell) string {
		switch {
		case c.Formula != "":
			return c.Formula + " (" + c.Text + ")"
		case c.Text == "":
			return "empty"
		default:
			return c.Text
		}
	}
	was, is := whole(g.Before[at]), whole(g.After[at])
	if was == is {
		is = "the same, in another style"
	}
	g.First = at
	g.detail.SetText(at.String() + "  was " + was + ", now " + is)
}

// showNext goes to the changed cell after the one that is spelled out, and from the last to the first.
func (g *grids) showNext() {
	first, next := g.First, g.First
	for at := range g.Changed {
		if at.Compare(first) < 0 {
			first = at
		}
		if at.Compare(g.First) > 0 && (next == g.First || at.Compare(next) < 0) {
			next = at
		}
	}
	if next == g.First {
		next = first
	}
	g.describe(next)
	g.reveal()
}

func (g *grids) reveal() {
	view, whole := g.sides[0].scroll.Size(), g.sides[0].MinSize(nil)
	right, bottom := gutter+float32(g.First.Column)*cellWidth, float32(g.First.Row+1)*cellHeight
	g.scrollTo(fyne.NewPos(
		max(min(right-view.Width, whole.Width-view.Width), 0), max(min(bottom-view.Height/2, whole.Height-view.Height), 0)))
}

func (g *grids) scrollTo(offset fyne.Position) {
	for _, side := range g.sides {
		if side.scroll.Offset != offset {
			side.scroll.Offset = offset
			side.scroll.Refresh()
		}
		side.arrange()
	}
}

// MinSize implements fyne.Layout.
func (g *grid) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(gutter+float32(g.Last.Column)*cellWidth, float32(g.Last.Row+1)*cellHeight)
}

// Layout implements fyne.Layout. The cells are placed by arrange.
func (*grid) Layout([]fyne.CanvasObject, fyne.Size) {}

func (g *grid) arrange() {
	offset, view := g.scroll.Offset, g.scroll.Size()
	first := spreadsheet.Ref{Row: int32(offset.Y/cellHeight) + 1, Column: int32(offset.X/cellWidth) + 1}
	last := spreadsheet.Ref{Row: int32((offset.Y + view.Height) / cellHeight), Column: int32((offset.X+view.Width-gutter)/cellWidth) + 1}
	left := func(column int32) float32 { return gutter + float32(column-1)*cellWidth }
	g.sheet.Objects = nil
	for row := first.Row; row <= last.Row; row++ {
		for column := first.Column; column <= last.Column; column++ {
			g.putCell(spreadsheet.Ref{Row: row, Column: column}, fyne.NewPos(left(column), float32(row)*cellHeight))
		}
	}
	for row := first.Row; row <= last.Row; row++ {
		g.putHeading(strconv.Itoa(int(row)), fyne.NewPos(offset.X, float32(row)*cellHeight), gutter)
	}
	for column := first.Column; column <= last.Column; column++ {
		g.putHeading(spreadsheet.ColumnName(column), fyne.NewPos(left(column), offset.Y), cellWidth)
	}
	g.putHeading("", offset, gutter)
	g.sheet.Refresh()
}

func (g *grid) putCell(at spreadsheet.Ref, position fyne.Position) {
	cell, b := g.cells[at], g.put(position, cellWidth)
	b.Fill, b.text.Text, b.text.Color, b.text.Style.Bold, b.text.Align = "", cell.Text, theme.Text, cell.Bold, fyne.TextAlignLeading
	if g.formulas && cell.Formula != "" {
		b.text.Text = cell.Formula
	} else if cell.Number {
		b.text.Align = fyne.TextAlignTrailing
	}
	if g.Changed[at] {
		b.Fill, b.text.Color = theme.Wash(g.color), g.color
	}
	if at == g.First {
		b.Stroke = g.color
		b.Resize(fyne.NewSize(cellWidth, cellHeight))
	}
}

func (g *grid) putHeading(text string, position fyne.Position, width float32) {
	b := g.put(position, width)
	b.Fill, b.text.Text, b.text.Color, b.text.Style.Bold, b.text.Align = theme.Sunken, text, theme.Muted, false, fyne.TextAlignCenter
}

func (g *grid) put(position fyne.Position, width float32) *box {
	if len(g.sheet.Objects) == len(g.boxes) {
		text := kit.Caption("").Clip()
		g.boxes = append(g.boxes, &box{Surface: kit.Panel("", kit.Pad(4, 3, text)), text: text})
	}
	b := g.boxes[len(g.sheet.Objects)]
	b.Stroke = theme.Line
	b.Move(position)
	b.Resize(fyne.NewSize(width+1, cellHeight+1)) // neighbours share a line
	g.sheet.Objects = append(g.sheet.Objects, b.Surface)
	return b
}

// viewport is the layout around a grid's scroll: it has the cells follow its size.
type viewport struct{ side *grid }

func (viewport) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(gutter+cellWidth, 3*cellHeight)
}

func (v viewport) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	if size == v.side.scroll.Size() && len(v.side.boxes) > 0 {
		return
	}
	v.side.scroll.Resize(size)
	v.side.reveal()
}
