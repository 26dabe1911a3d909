package kdenlive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/formats/xmlpull"
)

func (b *builder) readTimeline(timeline element) {
	var tractors []element
	audio := 0
	for n := range timeline.All("track") {
		if e := b.take(n.Attr("producer")); e.Node != nil && e.Name == "tractor" { // and not the black background
			if tractors = append(tractors, e); e.properties["kdenlive:audio_track"] == "1" {
				audio++
			}
		}
	}
	labels, video := map[string]string{}, 0
	for i, e := range tractors {
		t := &Track{
			Name: e.properties["kdenlive:track_name"], Audio: e.properties["kdenlive:audio_track"] == "1", Clips: []*Clip{},
			Locked: e.properties["kdenlive:locked_track"] == "1", Muted: e.Find("track").Attr("hide") == "both", Effects: b.effects(e.Node),
		}
		if t.Audio {
			t.Label, audio = fmt.Sprint("A", audio), audio-1
		} else {
			video++
			t.Label = fmt.Sprint("V", video)
		}
		for n := range e.All("track") { // two, so that clips can overlap in a mix
			b.readClips(t, b.take(n.Attr("producer")))
		}
		slices.SortStableFunc(t.Clips, func(x, y *Clip) int { return cmp.Compare(x.Start, y.Start) })
		b.readTransitions(e, map[string]string{"0": t.Label, "1": t.Label})
		b.Tracks, labels[fmt.Sprint(i+1)] = append(b.Tracks, t), t.Label
	}
	b.readTransitions(timeline, labels)
	slices.SortStableFunc(b.Transitions, func(x, y *Transition) int { return cmp.Compare(x.Start, y.Start) })
	b.Effects = b.effects(timeline.Node)
}

func (b *builder) readClips(t *Track, playlist element) {
	at := 0.0
	for n := range playlist.All("") {
		if n.Name == "blank" {
			at += b.frames(n.Attr("length"))
		}
		if n.Name != "entry" {
			continue
		}
		producer, in := b.byID[n.Attr("producer")].properties, b.frames(n.Attr("in"))
		length := b.frames(n.Attr("out")) - in + 1
		clip := &Clip{
			Track: t.Label, Start: b.seconds(at), End: b.seconds(at + length), Duration: b.seconds(length), Offset: b.seconds(in),
			Speed: 1, Effects: b.effects(n),
		}
		if speed, ok := number(producer["warp_speed"]); ok {
			clip.Speed = speed
		}
		if source := b.sources[cmp.Or(elementOf(n).properties["kdenlive:id"], producer["kdenlive:id"])]; source != nil {
			clip.Name, clip.File, clip.Text = source.Name, source.File, source.Text
		}
		t.Clips, at = append(t.Clips, clip), at+length
	}
}

func (b *builder) readTransitions(tractor element, labels map[string]string) {
	for n := range tractor.All("transition") {
		if p := elementOf(n).properties; p["internal_added"] == "" {
			b.Transitions = append(b.Transitions, &Transition{
				ID: cmp.Or(p["kdenlive_id"], p["mlt_service"]), Service: p["mlt_service"], Track: labels[p["b_track"]], Onto: labels[p["a_track"]],
				Start: b.seconds(b.frames(n.Attr("in"))), End: b.seconds(b.frames(n.Attr("out")) + 1), Settings: settingsOf(p),
			})
		}
	}
}

func (b *builder) effects(owner *xmlpull.Node) (effects []*Effect) {
	for n := range owner.All("filter") {
		p := elementOf(n).properties
		// The mixer's gain and balance are Kdenlive's own, and disabled until they are moved.
		if p["mlt_service"] == "audiolevel" || p["internal_added"] != "" && p["disable"] == "1" {
			continue
		}
		effect := &Effect{ID: cmp.Or(p["kdenlive_id"], p["mlt_service"]), Service: p["mlt_service"], Disabled: p["disable"] == "1", Settings: settingsOf(p)}
		if out := b.frames(n.Attr("out")); out > 0 {
			effect.Duration = b.seconds(out - b.frames(n.Attr("in")))
		}
		effects = append(effects, effect)
	}
	return effects
}

var bookkeeping = []string{"mlt_service", "mlt_type", "disable", "internal_added", "a_track", "b_track", "force_track", "version", "in", "out"}

func settingsOf(properties map[string]string) map[string]any {
	settings := map[string]any{}
	for name, text := range properties {
		if strings.HasPrefix(name, "kdenlive") || slices.Contains(bookkeeping, name) {
			continue
		}
		if _, value, keyed := strings.Cut(text, "="); keyed && !strings.Contains(value, "=") { // one keyframe holds throughout
			text = strings.TrimSuffix(value, ";")
		}
		if v, ok := number(text); ok {
			settings[name] = v
		} else {
			settings[name] = text
		}
	}
	return settings
}
