package odf

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

var chartTypes = map[string]string{"bar": "column", "circle": "pie", "ring": "doughnut", "filled-radar": "radar"}

// chart reads the object in a frame, or gives nil if it is no chart.
func (f *file) chart(frame *xmlpull.Node, inWorkbook bool) *drawing.Chart {
	root := f.part(target(frame.Find("object")) + "/content.xml")
	n := root.Find("body", "chart", "chart")
	if n == nil {
		return nil
	}
	own, plot := newStyles(), n.Find("plot-area")
	own.add(root.Find("automatic-styles"))
	style := func(of *xmlpull.Node) *xmlpull.Node { return own.get("chart", of.Attr("style-name")) }
	options := style(plot).Find("chart-properties")
	kind := func(of *xmlpull.Node) string {
		class := strings.TrimPrefix(of.Attr("class"), "chart:")
		if class == "bar" && options.Bool("vertical") {
			return class
		}
		return cmp.Or(chartTypes[class], class)
	}
	chart := &drawing.Chart{Type: kind(n), Title: f.plain(n.Find("title"))}
	if options.Bool("percentage") {
		chart.Stacking = "percent"
	} else if options.Bool("stacked") {
		chart.Stacking = "stacked"
	}
	if legend := n.Find("legend"); legend != nil {
		chart.Legend = cmp.Or(map[string]string{"start": "left", "top": "top", "bottom": "bottom"}[legend.Attr("legend-position")], "right")
	}
	var categories *xmlpull.Node
	for axis := range plot.All("axis") {
		if categories = cmp.Or(categories, axis.Find("categories")); axis.Attr("dimension") == "x" {
			chart.XTitle = cmp.Or(chart.XTitle, f.plain(axis.Find("title")))
		} else {
			chart.YTitle = cmp.Or(chart.YTitle, f.plain(axis.Find("title")))
		}
	}
	stored := newChartData(n.Find("table"))
	for s := range plot.All("series") {
		labels, look := style(s).Find("chart-properties").Attr("data-label-number"), style(s).Find("graphic-properties")
		series := &drawing.Series{
			Values: reference(s.Attr("values-cell-range-address")), Name: reference(s.Attr("label-cell-address")),
			Categories: reference(cmp.Or(s.Find("domain"), categories).Attr("cell-range-address")),
			Labelled:   set(labels), Color: color(cmp.Or(look.Attr("fill-color"), look.Attr("stroke-color"))),
		}
		if other := kind(s); other != chart.Type && chart.Type != "doughnut" {
			series.Type = other
		}
		if !inWorkbook {
			f.fillIn(series, stored)
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// chartData is the table that a chart keeps of its values.
type chartData [][]*xmlpull.Node

func newChartData(n *xmlpull.Node) (rows chartData) {
	for part := range n.All("") {
		if part.Local() == "table-row" {
			rows = append(rows, slices.Collect(part.All("table-cell")))
		} else {
			rows = append(rows, newChartData(part)...)
		}
	}
	return rows
}

func (d chartData) cells(address string) (cells []*xmlpull.Node) {
	_, area := split(address)
	for y := int(area.From.Row); y > 0 && y <= min(int(area.To.Row), len(d)); y++ {
		for x := int(area.From.Column); x > 0 && x <= min(int(area.To.Column), len(d[y-1])); x++ {
			cells = append(cells, d[y-1][x-1])
		}
	}
	return cells
}

// fillIn puts what a series' ranges hold in their place.
func (f *file) fillIn(series *drawing.Series, data chartData) {
	for _, cell := range data.cells(series.Values) {
		series.Numbers = append(series.Numbers, cell.Float("value"))
	}
	for _, cell := range data.cells(series.Categories) {
		series.Labels = append(series.Labels, f.plain(cell))
	}
	series.Name, series.Values, series.Categories = f.plain(cmp.Or(data.cells(series.Name)...)), "", ""
	if f.padding += 16 * (len(series.Numbers) + len(series.Labels)); f.padding > maxPadding {
		f.fail(errTooLarge)
	}
}

// split takes apart a range as reference gives it.
func split(address string) (sheet string, area spreadsheet.Area) {
	at := strings.LastIndexByte(address, '!')
	area, _ = spreadsheet.ParseArea(address[at+1:])
	sheet = address[:max(at, 0)]
	if strings.HasPrefix(sheet, "'") {
		sheet = strings.ReplaceAll(strings.TrimSuffix(sheet[1:], "'"), "''", "'")
	}
	return sheet, area
}
