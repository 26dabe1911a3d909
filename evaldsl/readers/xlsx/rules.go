package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

// readRules reads the validations and conditional formats of a sheet, or of one of its extensions.
func (r *sheetReader) readRules(parent *xmlpull.Node) {
	for n := range parent.Find("dataValidations").All("dataValidation") {
		if v := validation(n); v.Type != "none" || v.Prompt != "" {
			r.sheet.Validations = append(r.sheet.Validations, v)
		}
	}
	for group := range cmp.Or(parent.Find("conditionalFormattings"), parent).All("conditionalFormatting") {
		cells := ranges(group)
		for _, n := range slices.SortedStableFunc(group.All("cfRule"), func(x, y *xmlpull.Node) int { return x.Int("priority") - y.Int("priority") }) {
			if parent.Local() != "ext" || n.Attr("type") != "dataBar" { // that only adds to a rule of the sheet
				r.sheet.Rules = append(r.sheet.Rules, r.rule(n, cells))
			}
		}
	}
}

func ranges(n *xmlpull.Node) string {
	return spreadsheet.Ranges(cmp.Or(n.Attr("sqref"), n.Find("sqref").Text()))
}

func validation(n *xmlpull.Node) *spreadsheet.Validation {
	v := &spreadsheet.Validation{
		Range: ranges(n), Type: cmp.Or(n.Attr("type"), "none"), AllowBlank: n.Bool("allowBlank"),
		ErrorTitle: n.Attr("errorTitle"), Error: unescape(n.Attr("error")), PromptTitle: n.Attr("promptTitle"), Prompt: unescape(n.Attr("prompt")),
	}
	if n.Bool("showErrorMessage") {
		v.OnError = cmp.Or(n.Attr("errorStyle"), "stop")
	}
	switch first := n.Find("formula1").Text(); {
	case v.Type == "list" && strings.HasPrefix(first, `"`):
		for choice := range strings.SplitSeq(strings.TrimSuffix(first[1:], `"`), ",") {
			v.Choices = append(v.Choices, strings.TrimSpace(strings.ReplaceAll(choice, `""`, `"`)))
		}
	case v.Type == "list" || v.Type == "custom":
		v.Condition = spreadsheet.NewCondition("", first)
	case v.Type != "none":
		v.Condition = spreadsheet.NewCondition(cmp.Or(n.Attr("operator"), "between"), first, n.Find("formula2").Text())
	}
	return v
}

func (r *sheetReader) rule(n *xmlpull.Node, cells string) *spreadsheet.Rule {
	rule := &spreadsheet.Rule{Range: cells, Type: n.Attr("type")}
	var formulas []string
	for child := range n.All("") {
		if child.Local() == "formula" || child.Local() == "f" {
			formulas = append(formulas, child.Text())
		}
	}
	switch rule.Type {
	case "cellIs":
		rule.Condition = spreadsheet.NewCondition(n.Attr("operator"), formulas...)
	case "expression":
		rule.Condition = spreadsheet.NewCondition("", formulas...)
	case "colorScale", "dataBar":
		for color := range n.Find(rule.Type).All("color") {
			rule.Colors = append(rule.Colors, r.colors.of(color, black))
		}
	case "iconSet":
		rule.Text = cmp.Or(n.Find("iconSet").Attr("iconSet"), "3TrafficLights1")
	case "top10":
		if rule.Text = n.Attr("rank"); n.Bool("percent") {
			rule.Text += "%"
		}
		if n.Bool("bottom") {
			rule.Type = "bottom10"
		}
	case "aboveAverage":
		if n.Attr("aboveAverage") != "" && !n.Bool("aboveAverage") {
			rule.Type = "belowAverage"
		}
	default:
		rule.Text = cmp.Or(n.Attr("text"), n.Attr("timePeriod"))
	}
	format := n.Find("dxf")
	if n.Attr("dxfId") != "" {
		format = item(r.differential, n.Int("dxfId"))
	}
	var look spreadsheet.Style
	setFont(&look, format.Find("font"), r.colors)
	pattern := format.Find("fill", "patternFill")
	rule.Bold, rule.Italic, rule.Color = look.Bold, look.Italic, strings.TrimPrefix(look.Color, black)
	rule.Fill = cmp.Or(r.colors.of(pattern.Find("bgColor"), ""), r.colors.of(pattern.Find("fgColor"), ""))
	return rule
}

var comparisons = map[string]string{"notEqual": "<>", "greaterThan": ">", "greaterThanOrEqual": ">=", "lessThan": "<", "lessThanOrEqual": "<="}

func filter(n *xmlpull.Node) *spreadsheet.Filter {
	area, ok := spreadsheet.ParseArea(n.Attr("ref"))
	if !ok {
		return nil
	}
	f := &spreadsheet.Filter{Range: area.String(), Columns: map[string][]string{}}
	for column := range n.All("filterColumn") {
		var shown []string
		for value := range column.Find("filters").All("filter") {
			shown = append(shown, value.Attr("val"))
		}
		for test := range column.Find("customFilters").All("customFilter") {
			shown = append(shown, comparisons[test.Attr("operator")]+test.Attr("val"))
		}
		if top := column.Find("top10"); top != nil && (top.Attr("top") == "" || top.Bool("top")) {
			shown = append(shown, "top "+top.Attr("val"))
		} else if top != nil {
			shown = append(shown, "bottom "+top.Attr("val"))
		}
		if column.Find("filters").Bool("blank") {
			shown = append(shown, "")
		}
		if offset := column.Int("colId"); len(shown) > 0 && offset >= 0 && offset < spreadsheet.MaxColumns {
			slices.Sort(shown)
			f.Columns[spreadsheet.ColumnName(area.From.Column+int32(offset))] = shown
		}
	}
	return f
}
