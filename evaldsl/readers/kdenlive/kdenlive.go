// Package kdenlive reads a Kdenlive project, which is MLT's XML. It imports facts, reader and xmlpull.
package kdenlive

import (
	"bytes"
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
)

// Reader is kdenlive(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "kdenlive", Format: "a Kdenlive project", Extensions: []string{".kdenlive"},
		Detect:  func(in *reader.Input) bool { return bytes.Contains(in.Head(), []byte("<mlt")) },
		Help:    "A Kdenlive project. Times are seconds.",
		Example: `any(kdenlive("~/cut.kdenlive").tracks["V1"].clips, .file == "bars.mp4" and "sepia" in .effects)`,
	}, func(in *reader.Input) (*Project, error) {
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		return Parse(data)
	})
}

// element is a node of the file with its properties.
type element struct {
	*xmlpull.Node
	properties map[string]string
}

func elementOf(n *xmlpull.Node) element {
	e := element{n, map[string]string{}}
	for property := range n.All("property") {
		e.properties[property.Attr("name")] = property.Text()
	}
	return e
}

type builder struct {
	*Project
	fps     float64
	root    string
	byID    map[string]element
	sources map[string]*Source // by Kdenlive's id
}

// take gives the element with an id once only, so that a file cannot multiply its work by naming one many times.
func (b *builder) take(id string) element {
	e := b.byID[id]
	delete(b.byID, id)
	return e
}

// Parse reads a project. It may write to data.
func Parse(data []byte) (*Project, error) {
	root, err := xmlpull.Parse(data)
	if err != nil {
		return nil, err
	}
	profile := root.Find("profile")
	b := &builder{
		Project: &Project{Bin: []*Source{}, Tracks: []*Track{}}, fps: profile.Float("frame_rate_num") / profile.Float("frame_rate_den"),
		root: root.Attr("root"), byID: map[string]element{}, sources: map[string]*Source{},
	}
	if root.Name != "mlt" || !(b.fps > 0.01 && b.fps < 1e4) {
		return nil, errors.New("is not a Kdenlive project: it has no profile")
	}
	b.Profile = Profile{Width: profile.Int("width"), Height: profile.Int("height"), FPS: round(b.fps), Description: profile.Attr("description")}
	var timeline element
	for n := range root.All("") {
		if b.byID[n.Attr("id")] = elementOf(n); n.Name == "tractor" {
			timeline = b.byID[n.Attr("id")]
		}
	}
	if timeline.properties["kdenlive:projectTractor"] != "" { // since 23.04 it only wraps the open sequence
		timeline = b.byID[timeline.Find("track").Attr("producer")]
	}
	bin := b.byID["main_bin"]
	setting := func(name string) string {
		return cmp.Or(timeline.properties["kdenlive:sequenceproperties."+name], bin.properties["kdenlive:docproperties."+name])
	}
	b.Proxies, b.Notes = setting("enableproxy") == "1", bin.properties["kdenlive:documentnotes"]
	b.Guides, b.Groups = b.guides(setting("guides")), groupSizes(setting("groups"))
	b.readBin(bin)
	b.readTimeline(timeline)
	return b.Project, nil
}

// frames reads a time, which is a number of frames, hh:mm:ss.mmm or hh:mm:ss:ff.
func (b *builder) frames(time string) float64 {
	parts := strings.SplitN(strings.ReplaceAll(time, ",", "."), ":", 4)
	var seconds, frames float64
	if len(parts) == 1 || len(parts) == 4 {
		frames, _ = number(parts[len(parts)-1])
		parts = parts[:len(parts)-1]
	}
	for _, part := range parts {
		v, _ := number(part)
		seconds = 60*seconds + v
	}
	return math.Round(seconds*b.fps + frames)
}

func (b *builder) seconds(frames float64) float64 { return round(frames / b.fps) }

func number(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(v) < 1e15) {
		return 0, false
	}
	return v, true
}

func round(v float64) float64 { return math.Round(v*1000) / 1000 }
