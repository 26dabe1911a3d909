package aup3

import (
	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/facts"
)

// Project is an Audacity project as it was last saved.
type Project struct {
	Rate        int               `expr:"rate" help:"The project's samples a second."`
	Tracks      []*Track          `expr:"tracks" help:"The audio tracks, top first, by name or position. A stereo track is one."`
	Labels      []*Label          `expr:"labels" help:"The labels of all label tracks, by text or in the order of time."`
	LabelTracks []string          `expr:"label_tracks" fact:"sparse" help:"The names of the label tracks."`
	Tags        map[string]string `expr:"tags" fact:"sparse" help:"The metadata, by lower-case name."`
	Unsaved     bool              `expr:"unsaved" fact:"incidental" help:"Whether Audacity holds changes that have not been saved."`
	_           facts.Method      `expr:"duration" help:"When the last clip ends, in seconds."`
}

// Track is an audio track.
type Track struct {
	Name     string                   `expr:"name" fact:"key" help:"As its panel shows it."`
	Channels int                      `expr:"channels" help:"1 for mono, 2 for stereo."`
	Rate     int                      `expr:"rate" help:"Its samples a second."`
	Mute     bool                     `expr:"mute" help:"Whether it is muted."`
	Solo     bool                     `expr:"solo" help:"Whether it is soloed."`
	Gain     float64                  `expr:"gain" fact:"tol=0.05" help:"Its gain slider, in dB."`
	Pan      float64                  `expr:"pan" fact:"tol=0.01" help:"From -1, left, to 1, right."`
	Effects  []string                 `expr:"effects" fact:"sparse" help:"The ids of its real-time effects."`
	Clips    []*Clip                  `expr:"clips" help:"Its clips in the order of time."`
	Sound    facts.Lazy[*sound.Sound] `expr:"sound" help:"Its clips as one sound from time 0, before gain, pan, envelopes and stretching."`
}

// Clip is a stretch of sound on a track.
type Clip struct {
	Name     string   `expr:"name" fact:"incidental" help:"As its header shows it."`
	Start    float64  `expr:"start" fact:"tol=0.02" help:"When it starts, in seconds."`
	End      float64  `expr:"end" fact:"tol=0.02" help:"When it ends, in seconds."`
	Envelope []*Point `expr:"envelope" fact:"sparse" help:"The points of its volume envelope."`
}

// Point is a point of an envelope.
type Point struct {
	Time  float64 `expr:"time" fact:"tol=0.05" help:"When it lies, in seconds."`
	Value float64 `expr:"value" fact:"tol=0.02" help:"The factor by which it scales the sound."`
}

// Label marks a moment or a span.
type Label struct {
	Text  string  `expr:"text" fact:"key" help:"Its words."`
	Start float64 `expr:"start" fact:"tol=0.05" help:"When it starts, in seconds."`
	End   float64 `expr:"end" fact:"tol=0.05" help:"When it ends; the same as start for a point."`
	Track string  `expr:"track" fact:"derived" help:"The name of its label track."`
}

// Duration is when the last clip ends.
func (p *Project) Duration() (seconds float64) {
	for _, track := range p.Tracks {
		for _, clip := range track.Clips {
			seconds = max(seconds, clip.End)
		}
	}
	return seconds
}
