// Package spreadsheet is the plain document that every spreadsheet format is read into. It imports facts and drawing.
package spreadsheet

import "deskstudio/evaldsl/facts"

// Workbook is a spreadsheet file.
type Workbook struct {
	Sheets      []*Sheet          `expr:"sheets" help:"The sheets, by name or by position. keys(...) gives their names in order."`
	Names       map[string]string `expr:"names" fact:"sparse" help:"What each defined name refers to. One that belongs to a sheet is Sheet!Name."`
	Protected   bool              `expr:"protected" fact:"sparse" help:"Whether sheets cannot be added, removed or moved."`
	ActiveSheet string            `expr:"active_sheet" fact:"incidental" help:"The sheet that was showing when the file was saved."`
}

// Sheet is one grid of cells.
type Sheet struct {
	Name          string             `expr:"name" fact:"key" help:"The name on its tab."`
	Hidden        bool               `expr:"hidden" fact:"sparse" help:"Whether the sheet is hidden."`
	FrozenRows    int                `expr:"frozen_rows" help:"How many rows stay in view at the top."`
	FrozenColumns int                `expr:"frozen_columns" help:"How many columns stay in view at the left."`
	Merges        []string           `expr:"merges" fact:"sparse" help:"The merged ranges, such as A1:C1, from the top left."`
	Widths        map[string]float64 `expr:"widths" fact:"sparse,tol=0.2" help:"By column letter, the widths that were set, in characters."`
	Heights       map[string]float64 `expr:"heights" fact:"sparse,tol=0.8" help:"By row number, the heights that were set, in points."`
	HiddenRows    []int              `expr:"hidden_rows" fact:"sparse" help:"The numbers of the hidden rows."`
	HiddenColumns []string           `expr:"hidden_columns" fact:"sparse" help:"The letters of the hidden columns."`
	Zoom          int                `expr:"zoom" fact:"incidental" help:"The view's zoom, in percent."`
	RowLevels     map[string]int     `expr:"row_levels" fact:"sparse" help:"By row number, how many groups a grouped row is in."`
	ColumnLevels  map[string]int     `expr:"column_levels" fact:"sparse" help:"By column letter, how many groups a grouped column is in."`
	NoGridlines   bool               `expr:"no_gridlines" fact:"sparse" help:"Whether the grid is hidden on the screen."`
	TabColor      string             `expr:"tab_color" fact:"sparse,tol=2" help:"As #RRGGBB, or empty text."`
	Protected     bool               `expr:"protected" fact:"sparse" help:"Whether its cells cannot be edited, but for those that are unlocked."`

	Filter      *Filter           `expr:"filter" fact:"sparse" help:"Its automatic filter, or nil."`
	Validations []*Validation     `expr:"validations" fact:"sparse" help:"What limits the input to its cells, in the order of the cells."`
	Rules       []*Rule           `expr:"conditional_formats" fact:"sparse" help:"Its conditional formats, in the order of their cells and then by priority."`
	Charts      []*Chart          `expr:"charts" fact:"sparse" help:"Its charts."`
	Pictures    []*Picture        `expr:"pictures" fact:"sparse" help:"Its pictures."`
	Pivots      []*Pivot          `expr:"pivots" fact:"sparse" help:"Its pivot tables."`
	Tables      []*Table          `expr:"tables" fact:"sparse" help:"Its tables, which LibreOffice calls database ranges, by name."`
	Comments    map[string]string `expr:"comments" fact:"sparse" help:"By cell, the text of its comment."`
	Links       map[string]string `expr:"links" fact:"sparse" help:"By cell, the address that it links to; one within the workbook starts with #."`
	Page        Page              `expr:"page" help:"How it is printed. The print area is among the workbook's names."`

	_ facts.Method `expr:"validation_at" help:"The validation of the given cell, or nil."`
	_ facts.Method `expr:"formats_at" help:"The conditional formats of the given cell."`
	_ facts.Method `expr:"range" help:"The cells of a range, such as A1:C5, E2:E or E:E. An open end stops at the last filled row or column."`
	_ facts.Method `expr:"records" help:"The filled rows below the first filled one, each as a map from heading to value."`
	_ facts.Method `expr:"column" help:"The values under a heading, one for each record."`
	_ facts.Method `expr:"last_row" help:"The number of the last row that holds a value or formula, or 0."`
	_ facts.Method `expr:"last_column" help:"The number of the last column that holds a value or formula, or 0."`

	Cells *Cells `expr:"cells" help:"The cells by address, such as A1. An empty one is there too, with the value nil."`
}

// NewSheet is a sheet with no cells yet, and with its maps made.
func NewSheet(name string) *Sheet {
	return &Sheet{
		Name: name, Zoom: 100, Widths: map[string]float64{}, Heights: map[string]float64{},
		RowLevels: map[string]int{}, ColumnLevels: map[string]int{}, Comments: map[string]string{}, Links: map[string]string{},
	}
}

// Cell is one cell, with its effective style.
type Cell struct {
	// Value is a float64, a string, a bool or nil, or a facts.Lazy[any] of one where it is still to be calculated.
	Value   any    `expr:"value" fact:"follows=formula" help:"A number, text, true or false, or nil when empty. A date is its serial number, and an error its text."`
	Formula string `expr:"formula" fact:"sparse" help:"The formula with its =, or empty text."`
	*Style

	_ facts.Method `expr:"address" help:"Where the cell is, such as B2."`
	_ facts.Method `expr:"date" help:"The value as a date, 2031-03-04, followed by the time, 09:30:00, unless that is midnight."`

	At Ref
}

// Style is how a cell looks. Cells share one, so it is never changed once a cell has it.
type Style struct {
	NumberFormat string  `expr:"number_format" help:"The format code, such as General or 0.00."`
	Font         string  `expr:"font" help:"The font's name."`
	FontSize     float64 `expr:"font_size" help:"In points."`
	Bold         bool    `expr:"bold" fact:"sparse" help:"Whether the text is bold."`
	Italic       bool    `expr:"italic" fact:"sparse" help:"Whether the text is italic."`
	Underline    bool    `expr:"underline" fact:"sparse" help:"Whether the text is underlined."`
	Strike       bool    `expr:"strike" fact:"sparse" help:"Whether the text is struck through."`
	Color        string  `expr:"color" fact:"tol=2" help:"The text's colour, as #RRGGBB in capitals. Automatic is #000000."`
	Fill         string  `expr:"fill" fact:"sparse,tol=2" help:"The background, as #RRGGBB in capitals, or empty text for none."`
	Align        string  `expr:"align" fact:"sparse" help:"left, center, right, justify and so on, or empty text where the value decides."`
	Valign       string  `expr:"valign" fact:"sparse" help:"top, center, justify and so on, or empty text for the bottom."`
	Wrap         bool    `expr:"wrap" fact:"sparse" help:"Whether long text wraps."`
	Indent       int     `expr:"indent" fact:"sparse" help:"The indent, in steps."`
	Rotation     int     `expr:"rotation" fact:"sparse" help:"The text's angle in degrees, anticlockwise; 255 is stacked."`
	Unlocked     bool    `expr:"unlocked" fact:"sparse" help:"Whether the cell can be edited while its sheet is protected."`
	Border       Borders `expr:"border" help:"The lines around the cell."`

	Date1904 bool // its workbook counts days from 1904
}

// Borders is the four sides of a cell.
type Borders struct {
	Top    Line `expr:"top" help:"The line above."`
	Bottom Line `expr:"bottom" help:"The line below."`
	Left   Line `expr:"left" help:"The line on the left."`
	Right  Line `expr:"right" help:"The line on the right."`
}

// Line is one side of a cell.
type Line struct {
	Style string `expr:"style" fact:"sparse" help:"thin, medium, thick, dashed, double and so on, or empty text for none."`
	Color string `expr:"color" fact:"sparse,tol=2" help:"As #RRGGBB in capitals, or empty text where there is no line."`
}
