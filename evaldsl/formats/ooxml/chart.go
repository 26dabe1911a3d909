package ooxml

import (
	"cmp"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/drawing"
	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

// Chart reads a chart part. In a workbook its series are ranges; elsewhere they are the values stored with it.
func (t Theme) Chart(root *xmlpull.Node, inWorkbook bool) *drawing.Chart {
	n := root.Find("chart")
	chart := &drawing.Chart{Title: chartTitle(n)}
	if legend := n.Find("legend"); legend != nil {
		chart.Legend = cmp.Or(map[string]string{"l": "left", "t": "top", "b": "bottom"}[legend.Find("legendPos").Attr("val")], "right")
	}
	var valueAxes []string
	categoryAxis := false
	for part := range n.Find("plotArea").All("") {
		switch name := part.Local(); {
		case name == "catAx" || name == "dateAx":
			chart.XTitle, categoryAxis = cmp.Or(chart.XTitle, chartTitle(part)), true
		case name == "valAx":
			valueAxes = append(valueAxes, chartTitle(part))
		case strings.HasSuffix(name, "Chart"):
			t.readPlot(chart, part, inWorkbook)
		}
	}
	if !categoryAxis && len(valueAxes) > 1 {
		chart.XTitle, valueAxes = valueAxes[0], valueAxes[1:]
	}
	chart.YTitle = cmp.Or(valueAxes...)
	return chart
}

func (t Theme) readPlot(chart *drawing.Chart, plot *xmlpull.Node, inWorkbook bool) {
	kind := strings.TrimSuffix(strings.TrimSuffix(plot.Local(), "Chart"), "3D")
	if kind == "bar" && plot.Find("barDir").Attr("val") != "bar" {
		kind = "column"
	} else if kind == "ofPie" {
		kind = "pie"
	}
	if chart.Type == "" {
		chart.Type = kind
		chart.Stacking = map[string]string{"stacked": "stacked", "percentStacked": "percent"}[plot.Find("grouping").Attr("val")]
	}
	for n := range plot.All("ser") {
		labels, look := xmlpull.Cascade{n, plot}.Find("dLbls"), n.Find("spPr")
		series := &drawing.Series{
			Name:     n.Find("tx", "v").Text(),
			Labelled: labels.Find("showVal").Bool("val") || labels.Find("showPercent").Bool("val"),
			Color:    cmp.Or(t.Color(look.Find("solidFill")), t.Color(look.Find("ln", "solidFill"))),
		}
		if kind != chart.Type {
			series.Type = kind
		}
		values, categories := xmlpull.Cascade{n}.Find("val", "yVal"), xmlpull.Cascade{n}.Find("cat", "xVal")
		if inWorkbook {
			series.Values, series.Categories = source(values), source(categories)
			series.Name = cmp.Or(source(n.Find("tx")), series.Name, strings.Join(stored(n.Find("tx")), " "))
		} else {
			series.Name, series.Labels = cmp.Or(series.Name, strings.Join(stored(n.Find("tx")), " ")), stored(categories)
			for _, text := range stored(values) {
				number, _ := strconv.ParseFloat(text, 64)
				series.Numbers = append(series.Numbers, number)
			}
		}
		chart.Series = append(chart.Series, series)
	}
}

// source is the range that some data comes from. LibreOffice writes a label there for data that has none.
func source(data *xmlpull.Node) string {
	if formula := data.Find("", "f").Text(); strings.Contains(formula, "!") {
		return spreadsheet.Reference(formula)
	}
	return ""
}

func stored(data *xmlpull.Node) []string {
	cache := cmp.Or(xmlpull.Cascade{data.Find("")}.Find("strCache", "numCache", "multiLvlStrCache"), data.Find(""))
	var values []string
	for point := range cmp.Or(cache.Find("lvl"), cache).All("pt") {
		values = append(values, point.Find("v").Text())
	}
	return values
}

func chartTitle(owner *xmlpull.Node) string {
	text := owner.Find("title", "tx")
	if text.Find("rich") == nil {
		return strings.Join(stored(text), " ")
	}
	var lines []string
	for p := range text.Find("rich").All("p") {
		var line strings.Builder
		for run := range p.All("") {
			line.WriteString(run.Find("t").Text())
		}
		lines = append(lines, line.String())
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
