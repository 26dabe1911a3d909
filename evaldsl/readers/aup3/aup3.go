// Package aup3 reads an Audacity project: a SQLite database that holds binary XML and blocks of samples.
// It imports facts, reader, sqlite, xmlpull, audio and sound.
package aup3

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/formats/sqlite"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/audio"
)

// Reader is aup3(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "aup3", Format: "an Audacity project", Extensions: []string{".aup3"}, Siblings: []string{sqlite.WAL},
		Detect: func(in *reader.Input) bool {
			head := in.Head()
			return sqlite.Detect(in) && len(head) > 72 && (string(head[68:72]) == "AUDY" || strings.HasSuffix(in.Arg, ".aup3"))
		},
		Help:    "An Audacity project as it was last saved, whether or not it is still open.",
		Example: `aup3("~/mix.aup3").tracks[0].mute and near(aup3("~/mix.aup3").labels["Intro"].start, 0, 0.5)`,
	}, read)
}

func read(in *reader.Input) (*Project, error) {
	image, err := sqlite.Load(in)
	if err != nil {
		return nil, err
	}
	in.Weight += 2 * int64(len(image))
	db, err := image.Open(in.Context)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	result, err := db.Query(in.Context, "SELECT dict, doc, (SELECT count(*) FROM autosave) FROM project")
	if err != nil {
		return nil, err
	} else if len(result.Rows) == 0 {
		return nil, errors.New("has never been saved")
	}
	row := result.Rows[0]
	root, err := decodeXML(bytes.Join([][]byte{row.Blob(0), row.Blob(1)}, nil))
	if err != nil {
		return nil, err
	}
	project := projectOf(root, image)
	project.Unsaved = row.Int(2) > 0
	return project, nil
}

func projectOf(root *xmlpull.Node, image sqlite.Image) *Project {
	p := &Project{Rate: int(root.Float("rate")), Tags: map[string]string{}, Labels: []*Label{}, Tracks: []*Track{}}
	for tag := range root.Find("tags").All("tag") {
		p.Tags[cmp.Or(audio.Tag(tag.Attr("name")), strings.ToLower(tag.Attr("name")))] = tag.Attr("value")
	}
	for channels := slices.Collect(root.All("wavetrack")); len(channels) > 0; {
		n := 1
		if channels[0].Int("linked") != 0 && len(channels) > 1 { // the next is its right channel
			n = 2
		}
		p.Tracks, channels = append(p.Tracks, trackOf(channels[:n], image)), channels[n:]
	}
	for track := range root.All("labeltrack") {
		p.LabelTracks = append(p.LabelTracks, track.Attr("name"))
		for n := range track.All("label") {
			p.Labels = append(p.Labels, &Label{strings.TrimSpace(n.Attr("title")), round(n.Float("t")), round(n.Float("t1")), track.Attr("name")})
		}
	}
	slices.SortStableFunc(p.Labels, func(a, b *Label) int { return cmp.Compare(a.Start, b.Start) })
	return p
}

func trackOf(channels []*xmlpull.Node, image sqlite.Image) *Track {
	n := channels[0]
	t := &Track{
		Name: n.Attr("name"), Channels: len(channels), Rate: max(1, int(n.Float("rate"))), Mute: n.Bool("mute"), Solo: n.Bool("solo"),
		Gain: math.Round(2000*math.Log10(max(cmp.Or(n.Float("gain"), n.Float("volume"), 1), 1e-6))) / 100, Pan: round(n.Float("pan")), Clips: []*Clip{},
	}
	for effect := range n.Find("effects").All("effect") {
		t.Effects = append(t.Effects, effect.Attr("id"))
	}
	for clip := range n.All("waveclip") {
		offset, whole := clip.Float("offset"), clip.Find("sequence").Float("numsamples")/float64(t.Rate)*cmp.Or(clip.Float("clipStretchRatio"), 1)
		c := &Clip{Name: clip.Attr("name"), Start: round(offset + clip.Float("trimLeft")), End: round(offset + whole - clip.Float("trimRight"))}
		for point := range clip.Find("envelope").All("controlpoint") {
			c.Envelope = append(c.Envelope, &Point{round(offset + point.Float("t")), round(point.Float("val"))})
		}
		t.Clips = append(t.Clips, c)
	}
	slices.SortStableFunc(t.Clips, func(a, b *Clip) int { return cmp.Compare(a.Start, b.Start) })
	t.Sound = facts.NewLazy(func() (*sound.Sound, error) {
		s, err := soundOf(channels, t.Rate, image)
		if err != nil {
			return nil, fmt.Errorf("the track %q %w", t.Name, err)
		}
		return s, nil
	})
	return t
}

func round(v float64) float64 { return math.Round(v*1e4) / 1e4 }
