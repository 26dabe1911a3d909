package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/formats/ooxml"
	"deskstudio/evaldsl/formats/xmlpull"
)

// readObjects reads all of a sheet but its grid.
func (r *sheetReader) readObjects(part *ooxml.Part) {
	s, root := r.sheet, part.Root
	s.Page, s.Filter = page(root), filter(root.Find("autoFilter"))
	s.Protected, s.TabColor = root.Find("sheetProtection").Bool("sheet"), r.colors.of(root.Find("sheetPr", "tabColor"), "")
	r.readRules(root)
	for extension := range root.Find("extLst").All("ext") {
		r.readRules(extension)
	}
	s.SortRules()
	targets := map[string]string{}
	for _, link := range part.Relations {
		switch targets[link.ID] = link.Target; link.Type {
		case "drawing":
			r.readDrawing(r.pack.Optional(link.Target))
		case "comments":
			r.readComments(r.pack.Optional(link.Target).Root)
		case "pivotTable":
			s.Pivots = append(s.Pivots, r.pivot(r.pack.Part(link.Target)))
		case "table":
			table := r.pack.Part(link.Target).Root
			s.Tables = append(s.Tables, &spreadsheet.Table{Name: table.Attr("displayName"), Range: spreadsheet.Ranges(table.Attr("ref"))})
			if f := filter(table.Find("autoFilter")); s.Filter == nil {
				s.Filter = f
			}
		}
	}
	slices.SortFunc(s.Tables, func(x, y *spreadsheet.Table) int { return strings.Compare(x.Name, y.Name) })
	for n := range root.Find("hyperlinks").All("hyperlink") {
		cell, _, _ := strings.Cut(n.Attr("ref"), ":")
		s.Links[cell] = strings.TrimSuffix(targets[n.Attr(":id")]+"#"+n.Attr("location"), "#")
	}
}

func (r *sheetReader) readComments(root *xmlpull.Node) {
	for n := range root.Find("commentList").All("comment") {
		var text strings.Builder
		text.WriteString(n.Find("text", "t").Text())
		for run := range n.Find("text").All("r") {
			text.WriteString(run.Find("t").Text())
		}
		r.sheet.Comments[n.Attr("ref")] = strings.TrimSpace(unescape(text.String()))
	}
}

func (r *sheetReader) readDrawing(part *ooxml.Part) {
	for anchor := range ooxml.Children(part.Root) {
		index := func(name string) int32 {
			return int32(min(max(integer([]byte(anchor.Find("from", name).Text())), 0), spreadsheet.MaxRows)) + 1
		}
		r.readDrawn(part, anchor, spreadsheet.Ref{Row: index("row"), Column: index("col")}.String())
	}
}

func (r *sheetReader) readDrawn(part *ooxml.Part, parent *xmlpull.Node, at string) {
	for n := range ooxml.Children(parent) {
		switch chart := n.Find("graphic", "graphicData", "chart"); {
		case chart != nil:
			root := r.pack.Part(part.ByID(chart.Attr(":id")).Target).Root
			r.sheet.Charts = append(r.sheet.Charts, &spreadsheet.Chart{Chart: *r.theme.Chart(root, true), At: at})
		case n.Local() == "pic":
			picture, size := &spreadsheet.Picture{At: at}, cmp.Or(parent.Find("ext"), n.Find("spPr", "xfrm", "ext"))
			picture.Image, picture.Description = r.pack.Image(part, n.Find("blipFill", "blip")), n.Find("nvPicPr", "cNvPr").Attr("descr")
			picture.Width, picture.Height = ooxml.Points(size.Float("cx")), ooxml.Points(size.Float("cy"))
			r.sheet.Pictures = append(r.sheet.Pictures, picture)
		case n.Local() == "grpSp":
			r.readDrawn(part, n, at)
		}
	}
}

func (r *sheetReader) pivot(part *ooxml.Part) *spreadsheet.Pivot {
	cache := r.pack.Shared(part.First("pivotCacheDefinition")).Root
	source, fields := cache.Find("cacheSource", "worksheetSource"), slices.Collect(cache.Find("cacheFields").All("cacheField"))
	headings := func(list, index string) (names []string) {
		for n := range part.Root.Find(list).All("") {
			if field := item(fields, n.Int(index)); field != nil { // -2 stands for the values
				names = append(names, field.Attr("name"))
			}
		}
		return names
	}
	pivot := &spreadsheet.Pivot{
		Name: part.Root.Attr("name"), Range: spreadsheet.Ranges(part.Root.Find("location").Attr("ref")), Source: source.Attr("name"),
		Rows: headings("rowFields", "x"), Columns: headings("colFields", "x"), Filters: headings("pageFields", "fld"),
	}
	if source.Attr("ref") != "" {
		pivot.Source = spreadsheet.Reference("'" + strings.ReplaceAll(source.Attr("sheet"), "'", "''") + "'!" + source.Attr("ref"))
	}
	for n := range part.Root.Find("dataFields").All("dataField") {
		pivot.Values = append(pivot.Values, cmp.Or(n.Attr("subtotal"), "sum")+"("+item(fields, n.Int("fld")).Attr("name")+")")
	}
	return pivot
}
