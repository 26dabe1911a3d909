package kdenlive

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
)

func (b *builder) readBin(bin element) {
	folders := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(bin.properties)) {
		if ids, ok := strings.CutPrefix(name, "kdenlive:folder."); ok {
			_, id, _ := strings.Cut(ids, ".") // after its parent's
			folders[id] = bin.properties[name]
		}
	}
	b.Folders = slices.Sorted(maps.Values(folders))
	for entry := range bin.All("entry") {
		e := b.byID[entry.Attr("producer")]
		if id := e.properties["kdenlive:id"]; e.Node != nil && b.sources[id] == nil {
			source := b.sourceOf(e)
			source.Folder = folders[e.properties["kdenlive:folderid"]]
			b.Bin, b.sources[id] = append(b.Bin, source), source
		}
	}
	// The file's own order changes from one save to the next.
	slices.SortStableFunc(b.Bin, func(x, y *Source) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Text+x.Color, y.Text+y.Color))
	})
}

func (b *builder) sourceOf(e element) *Source {
	p := e.properties
	s := &Source{
		Type: "media", Duration: b.seconds(b.frames(cmp.Or(p["kdenlive:duration"], p["length"]))),
		Markers: b.guides(p["kdenlive:markers"]), Effects: b.effects(e.Node),
	}
	switch service := p["mlt_service"]; {
	case e.Name == "tractor":
		s.Type = "sequence"
	case service == "color" || service == "colour":
		s.Type, s.Color = "color", colorOf(p["resource"])
	case service == "kdenlivetitle":
		s.Type, s.Text = "title", titleText(p["xmldata"])
	default:
		if service == "qimage" || service == "pixbuf" {
			s.Type = "image"
		}
		if s.Path = cmp.Or(p["kdenlive:originalurl"], p["resource"]); !path.IsAbs(s.Path) {
			s.Path = path.Join(b.root, s.Path)
		}
		s.File = path.Base(s.Path)
	}
	s.Name = cmp.Or(p["kdenlive:clipname"], s.File)
	return s
}

// colorOf reads MLT's 0xRRGGBBAA and #AARRGGBB.
func colorOf(text string) string {
	switch {
	case len(text) == 10 && text[:2] == "0x":
		return "#" + strings.ToUpper(text[2:8])
	case len(text) >= 7 && text[0] == '#':
		return "#" + strings.ToUpper(text[len(text)-6:])
	}
	return text
}

func titleText(xml string) string {
	title, _ := xmlpull.Parse([]byte(xml)) // a damaged title has no words
	var boxes []string
	for item := range title.All("item") {
		if text := strings.TrimSpace(item.Find("content").Text()); text != "" {
			boxes = append(boxes, text)
		}
	}
	return strings.Join(boxes, "\n")
}

func (b *builder) guides(text string) (guides []*Guide) {
	var marks []struct {
		Comment string
		Pos     float64
	}
	_ = json.Unmarshal([]byte(text), &marks) // the property is empty where there are none
	for _, mark := range marks {
		guides = append(guides, &Guide{Comment: mark.Comment, Time: b.seconds(mark.Pos)})
	}
	slices.SortStableFunc(guides, func(x, y *Guide) int { return cmp.Compare(x.Time, y.Time) })
	return guides
}

type group struct {
	Type     string
	Children []group
}

func (g group) size() (leaves int) {
	for _, child := range g.Children {
		leaves += child.size()
	}
	return max(leaves, 1)
}

func groupSizes(text string) (sizes []int) {
	var groups []group
	_ = json.Unmarshal([]byte(text), &groups) // as for guides
	for _, g := range groups {
		if g.Type == "Normal" { // not the tie between a video and its sound
			sizes = append(sizes, g.size())
		}
	}
	slices.Sort(sizes)
	return sizes
}
