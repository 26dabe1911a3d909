package odf

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/xmlpull"
)

// call takes apart name(a,b).
func call(text string) (name string, args []string) {
	name, rest, _ := strings.Cut(text, "(")
	return name, outside(strings.TrimSuffix(rest, ")"), ",;")
}

// comparisons has the longer signs first.
var comparisons = [][2]string{
	{"<=", "lessThanOrEqual"}, {">=", "greaterThanOrEqual"}, {"!=", "notEqual"}, {"<", "lessThan"}, {">", "greaterThan"}, {"=", "equal"},
}

// condition reads a test such as >10 or between(1,2), whose references are relative to the owner's base cell.
func condition(test string, owner *xmlpull.Node, ranges string) spreadsheet.Condition {
	operator, args := "", []string{test}
	if i := slices.IndexFunc(comparisons, func(c [2]string) bool { return strings.HasPrefix(test, c[0]) }); i >= 0 {
		operator, args[0] = comparisons[i][1], test[len(comparisons[i][0]):]
	} else if name, limits := call(test); strings.HasSuffix(name, "not-between") {
		operator, args = "notBetween", limits
	} else if strings.HasSuffix(name, "between") {
		operator, args = "between", limits
	} else {
		args = limits
	}
	var shift spreadsheet.Ref
	first, _, _ := strings.Cut(ranges, " ")
	if _, base := split(reference(owner.Attr("base-cell-address"))); base.From.Row > 0 {
		area, _ := spreadsheet.ParseArea(first)
		shift = spreadsheet.Ref{Row: area.From.Row - base.From.Row, Column: area.From.Column - base.From.Column}
	}
	for i, arg := range args {
		args[i] = formula(arg, shift)
	}
	return spreadsheet.NewCondition(operator, args...)
}

var validationTypes = map[string]string{
	"cell-content-is-whole-number": "whole", "cell-content-is-decimal-number": "decimal", "cell-content-is-date": "date", "cell-content-is-time": "time",
	"cell-content-is-in-list": "list", "is-true-formula": "custom", "": "none",
}

func (b *book) validation(n *xmlpull.Node, ranges string) *spreadsheet.Validation {
	test, help, alert := strings.TrimPrefix(n.Attr("condition"), "of:"), n.Find("help-message"), n.Find("error-message")
	name, args := call(test)
	v := &spreadsheet.Validation{
		Range: ranges, Type: cmp.Or(validationTypes[name], "textLength"), AllowBlank: n.Attr("allow-empty-cell") != "false",
		ErrorTitle: alert.Attr("title"), Error: b.plain(alert), PromptTitle: help.Attr("title"), Prompt: b.plain(help),
	}
	if alert.Bool("display") {
		v.OnError = cmp.Or(alert.Attr("message-type"), "stop")
	}
	if v.Type == "list" && strings.HasPrefix(args[0], `"`) {
		for _, choice := range args {
			v.Choices = append(v.Choices, strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(choice, `"`), `"`), `""`, `"`))
		}
	} else if v.Type != "none" {
		test = strings.TrimPrefix(strings.TrimPrefix(test, name+"() and "), "cell-content()")
		v.Condition = condition(strings.TrimPrefix(test, "cell-content-text-length()"), n, ranges)
	}
	return v
}

var ruleTypes = map[string]string{
	"formula-is": "expression", "duplicate": "duplicateValues", "unique": "uniqueValues", "above-average": "aboveAverage", "below-average": "belowAverage",
	"top-elements": "top10", "top-percent": "top10", "bottom-elements": "bottom10", "bottom-percent": "bottom10", "is-error": "containsErrors", "is-no-error": "notContainsErrors",
	"contains-text": "containsText", "not-contains-text": "notContainsText", "begins-with": "beginsWith", "ends-with": "endsWith",
}

func (b *book) rules(formats *xmlpull.Node) (rules []*spreadsheet.Rule) {
	for format := range formats.All("conditional-format") {
		areas := outside(format.Attr("target-range-address"), " ")
		for i, text := range areas {
			_, area := split(reference(text))
			areas[i] = area.String()
		}
		ranges := spreadsheet.Ranges(strings.Join(areas, " "))
		for n := range format.All("") {
			rule := &spreadsheet.Rule{Range: ranges}
			switch n.Local() {
			case "color-scale":
				rule.Type = "colorScale"
				for entry := range n.All("") {
					rule.Colors = append(rule.Colors, color(entry.Attr("color")))
				}
			case "data-bar":
				rule.Type, rule.Colors = "dataBar", []string{color(n.Attr("positive-color"))}
			case "icon-set":
				rule.Type, rule.Text = "iconSet", n.Attr("icon-set-type")
			case "date-is":
				rule.Type, rule.Text = "timePeriod", n.Attr("date")
			default:
				readTest(rule, n)
			}
			style := b.style(strings.NewReplacer("_", "_5f_", " ", "_20_").Replace(cmp.Or(n.Attr("apply-style-name"), n.Attr("style"))))
			rule.Bold, rule.Italic, rule.Color, rule.Fill = style.Bold, style.Italic, strings.TrimPrefix(style.Color, "#000000"), style.Fill
			rules = append(rules, rule)
		}
	}
	return rules
}

func readTest(rule *spreadsheet.Rule, n *xmlpull.Node) {
	name, args := call(n.Attr("value"))
	if rule.Type = cmp.Or(ruleTypes[name], "cellIs"); rule.Type == "cellIs" || rule.Type == "expression" {
		rule.Condition = condition(n.Attr("value"), n, rule.Range)
	} else if rule.Text = strings.Trim(args[0], `"`); strings.HasSuffix(name, "percent") {
		rule.Text += "%"
	}
}

func addConditions(filter *spreadsheet.Filter, parent *xmlpull.Node, firstColumn int32) {
	for n := range parent.All("") {
		if n.Local() != "filter-condition" {
			addConditions(filter, n, firstColumn)
			continue
		}
		column := spreadsheet.ColumnName(firstColumn + int32(min(max(n.Int("field-number"), 0), spreadsheet.MaxColumns)))
		for value := range n.All("filter-set-item") {
			filter.Columns[column] = append(filter.Columns[column], value.Attr("value"))
		}
		if sign := strings.NewReplacer("!=", "<>", "values", "").Replace(n.Attr("operator")); n.Find("") == nil {
			filter.Columns[column] = append(filter.Columns[column], strings.TrimPrefix(sign, "=")+n.Attr("value"))
		}
	}
	if parent.Local() == "filter" {
		for _, shown := range filter.Columns {
			slices.Sort(shown)
		}
	}
}

func pivot(n *xmlpull.Node, area spreadsheet.Area) *spreadsheet.Pivot {
	p := &spreadsheet.Pivot{Name: n.Attr("name"), Range: area.String(), Source: reference(n.Find("source-cell-range").Attr("cell-range-address"))}
	lists := map[string]*[]string{"row": &p.Rows, "column": &p.Columns, "page": &p.Filters, "data": &p.Values}
	for field := range n.All("data-pilot-field") {
		name, list := field.Attr("source-field-name"), lists[field.Attr("orientation")]
		if list == &p.Values {
			name = field.Attr("function") + "(" + name + ")"
		}
		if list != nil && name != "" {
			*list = append(*list, name)
		}
	}
	return p
}
