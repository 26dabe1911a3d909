package kdenlive

import "deskstudio/evaldsl/facts"

// Project is a Kdenlive project; of several sequences, the one that was open.
type Project struct {
	Profile     Profile       `expr:"profile" help:"The size and rate of its frames."`
	Proxies     bool          `expr:"proxies" fact:"sparse" help:"Whether proxy clips are switched on."`
	Bin         []*Source     `expr:"bin" help:"The clips of the project bin, by name."`
	Folders     []string      `expr:"folders" fact:"sparse" help:"The names of the bin's folders, sorted."`
	Tracks      []*Track      `expr:"tracks" help:"The tracks, bottom first, by labels such as V1 and A2."`
	Transitions []*Transition `expr:"transitions" fact:"sparse" help:"The compositions between tracks and the mixes within one, by id or in the order of time."`
	Effects     []*Effect     `expr:"effects" fact:"sparse" help:"The master effects."`
	Guides      []*Guide      `expr:"guides" fact:"sparse" help:"The guides, by comment or in the order of time."`
	Groups      []int         `expr:"groups" fact:"sparse" help:"How many clips each group that the user made holds, sorted. A video and its own sound are two."`
	Notes       string        `expr:"notes" fact:"incidental" help:"The project notes, as HTML."`
	_           facts.Method  `expr:"clips" help:"The clips of all tracks."`
	_           facts.Method  `expr:"titles" help:"The words of each title that is on the timeline."`
	_           facts.Method  `expr:"duration" help:"When the last clip ends, in seconds."`
}

// Profile is the form of a project's frames.
type Profile struct {
	Width       int     `expr:"width" help:"In pixels."`
	Height      int     `expr:"height" help:"In pixels."`
	FPS         float64 `expr:"fps" fact:"tol=0.005" help:"The frames a second."`
	Description string  `expr:"description" fact:"incidental" help:"Such as HD 1080p 25 fps."`
}

// Source is a clip in the bin.
type Source struct {
	Name     string    `expr:"name" fact:"key" help:"As the bin shows it: the file's name unless it was renamed."`
	Type     string    `expr:"type" help:"media, image, color, title or sequence."`
	File     string    `expr:"file" fact:"sparse" help:"The file's name without its folder."`
	Path     string    `expr:"path" fact:"incidental" help:"The file's whole path."`
	Folder   string    `expr:"folder" fact:"sparse" help:"The bin folder that holds it."`
	Duration float64   `expr:"duration" fact:"tol=0.05" help:"Its length in seconds."`
	Color    string    `expr:"color" fact:"sparse" help:"A colour clip's colour, as #RRGGBB."`
	Text     string    `expr:"text" fact:"sparse" help:"A title's words, with a newline between its boxes."`
	Markers  []*Guide  `expr:"markers" fact:"sparse" help:"Its markers."`
	Effects  []*Effect `expr:"effects" fact:"sparse" help:"The effects on it in the bin."`
}

// Track is a track of the timeline.
type Track struct {
	Label   string    `expr:"label" fact:"key" help:"V1, V2 and so on upward; A1, A2 and so on downward."`
	Name    string    `expr:"name" fact:"sparse" help:"The name that the user gave it."`
	Audio   bool      `expr:"audio" fact:"derived" help:"Whether it is an audio track."`
	Muted   bool      `expr:"muted" fact:"sparse" help:"Whether it is muted or, for video, hidden."`
	Locked  bool      `expr:"locked" fact:"sparse" help:"Whether it is locked."`
	Clips   []*Clip   `expr:"clips" help:"Its clips in the order of time."`
	Effects []*Effect `expr:"effects" fact:"sparse" help:"The effects on the whole track."`
}

// Clip is a clip on the timeline.
type Clip struct {
	Name     string    `expr:"name" fact:"id" help:"The name of its clip in the bin."`
	File     string    `expr:"file" fact:"derived" help:"The name of its file."`
	Track    string    `expr:"track" fact:"derived" help:"The label of its track."`
	Start    float64   `expr:"start" fact:"tol=0.05" help:"When it starts on the timeline, in seconds."`
	End      float64   `expr:"end" fact:"tol=0.05" help:"When it ends on the timeline, in seconds."`
	Duration float64   `expr:"duration" fact:"derived" help:"How long it lasts, in seconds."`
	Offset   float64   `expr:"offset" fact:"tol=0.05" help:"How many seconds are trimmed from its beginning."`
	Speed    float64   `expr:"speed" fact:"tol=0.005" help:"1 for normal speed; negative when reversed."`
	Text     string    `expr:"text" fact:"derived" help:"A title's words."`
	Effects  []*Effect `expr:"effects" fact:"sparse" help:"Its effects, by id or position: \"sepia\" in clip.effects."`
}

// Effect is an effect, without those that Kdenlive adds for itself.
type Effect struct {
	ID       string         `expr:"id" fact:"key" help:"Kdenlive's name for it, such as sepia, qtblend, volume, fadein or fade_to_black."`
	Service  string         `expr:"service" fact:"derived" help:"The MLT service behind it, such as brightness."`
	Disabled bool           `expr:"disabled" fact:"sparse" help:"Whether it is switched off."`
	Duration float64        `expr:"duration" fact:"sparse,tol=0.05" help:"How long a fade or a zone lasts, in seconds; 0 for the whole clip."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.005" help:"Its parameters. One that is a number, or has one keyframe that is, reads as that number."`
}

// Transition is a composition or a mix.
type Transition struct {
	ID       string         `expr:"id" fact:"key" help:"Kdenlive's name for it, such as dissolve, wipe, luma or qtblend."`
	Service  string         `expr:"service" fact:"derived" help:"The MLT service behind it, such as luma or composite."`
	Track    string         `expr:"track" help:"The label of its track."`
	Onto     string         `expr:"onto" help:"The label of the track below that it is composed onto; its own for a mix; empty for the background."`
	Start    float64        `expr:"start" fact:"tol=0.05" help:"When it starts, in seconds."`
	End      float64        `expr:"end" fact:"tol=0.05" help:"When it ends, in seconds."`
	Settings map[string]any `expr:"settings" fact:"sparse,tol=0.005" help:"Its parameters, as an effect's."`
}

// Guide is a guide or a marker.
type Guide struct {
	Comment string  `expr:"comment" fact:"key" help:"Its words."`
	Time    float64 `expr:"time" fact:"tol=0.05" help:"When it lies, in seconds."`
}

// Clips lists the clips of every track.
func (p *Project) Clips() []*Clip {
	clips := []*Clip{}
	for _, track := range p.Tracks {
		clips = append(clips, track.Clips...)
	}
	return clips
}

// Titles lists the words of the titles on the timeline.
func (p *Project) Titles() []string {
	titles := []string{}
	for _, clip := range p.Clips() {
		if clip.Text != "" {
			titles = append(titles, clip.Text)
		}
	}
	return titles
}

// Duration is when the last clip ends.
func (p *Project) Duration() (seconds float64) {
	for _, clip := range p.Clips() {
		seconds = max(seconds, clip.End)
	}
	return seconds
}
