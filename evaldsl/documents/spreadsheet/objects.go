package spreadsheet

import "deskstudio/evaldsl/documents/drawing"

// Chart is a chart on a sheet.
type Chart struct {
	drawing.Chart
	At string `expr:"at" fact:"incidental" help:"The cell under its top left corner."`
}

// Picture is a picture on a sheet.
type Picture struct {
	drawing.Picture
	At string `expr:"at" help:"The cell under its top left corner."`
}

// Filter is an automatic filter.
type Filter struct {
	Range   string              `expr:"range" help:"The cells that it covers, with their headings."`
	Columns map[string][]string `expr:"columns" fact:"sparse" help:"By column letter, the values that are shown, sorted, or conditions such as >5 and top 10."`
}

// Table is a named range of records.
type Table struct {
	Name  string `expr:"name" fact:"key" help:"As formulas call it."`
	Range string `expr:"range" help:"Its cells, with their headings."`
}

// Pivot is a pivot table.
type Pivot struct {
	Name    string   `expr:"name" fact:"incidental" help:"Its name, which apps make up."`
	Range   string   `expr:"range" help:"The cells that show it."`
	Source  string   `expr:"source" help:"The range or name that it sums up, such as Sales!A1:D17."`
	Rows    []string `expr:"rows" fact:"sparse" help:"The headings of its row fields."`
	Columns []string `expr:"columns" fact:"sparse" help:"The headings of its column fields."`
	Filters []string `expr:"filters" fact:"sparse" help:"The headings of its page fields."`
	Values  []string `expr:"values" fact:"sparse" help:"What it works out, such as sum(Amount), count(Item) or average(Price)."`
}

// Page is how a sheet is printed.
type Page struct {
	Orientation  string  `expr:"orientation" help:"portrait or landscape."`
	Paper        string  `expr:"paper" help:"A3, A4, A5, Letter, Legal or Tabloid; empty text for another, or where the app chooses."`
	Scale        int     `expr:"scale" help:"In percent; 0 where the sheet is fitted to pages."`
	FitWidth     int     `expr:"fit_width" fact:"sparse" help:"How many pages wide it is fitted to, or 0."`
	FitHeight    int     `expr:"fit_height" fact:"sparse" help:"How many pages high it is fitted to, or 0."`
	MarginTop    float64 `expr:"margin_top" fact:"tol=1.5" help:"In points, to the header if there is one, as LibreOffice shows it."`
	MarginBottom float64 `expr:"margin_bottom" fact:"tol=1.5" help:"In points, to the footer if there is one, as LibreOffice shows it."`
	MarginLeft   float64 `expr:"margin_left" fact:"tol=1.5" help:"In points."`
	MarginRight  float64 `expr:"margin_right" fact:"tol=1.5" help:"In points."`
	Gridlines    bool    `expr:"gridlines" fact:"sparse" help:"Whether the grid is printed."`
	Header       Margin  `expr:"header" help:"The page header."`
	Footer       Margin  `expr:"footer" help:"The page footer."`
}

// Margin is the text of a page's header or footer.
type Margin struct {
	Left   string `expr:"left" fact:"sparse" help:"Its left part. Fields read {PAGE}, {NUMPAGES}, {DATE}, {TIME}, {SHEET} and {FILE}."`
	Center string `expr:"center" fact:"sparse" help:"Its middle part."`
	Right  string `expr:"right" fact:"sparse" help:"Its right part."`
}

// IncidentalField says that the choice between A4 and Letter is incidental: an app makes it by its locale where a file does not.
func (p *Page) IncidentalField(name string) bool {
	return name == "paper" && (p.Paper == "" || p.Paper == "A4" || p.Paper == "Letter")
}
