package evaldsl_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/readers/mediatest"
	"deskstudio/model"
)

// holdOnMedia judges each line on the apps' files, with doc standing for a document.
func holdOnMedia(t *testing.T, doc, lines string) {
	var cases []verdictCase
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		cases = append(cases, verdictCase{strings.TrimSpace(line), pass, ""})
	}
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, mediatest.Files(t))}, cases, model.Binding{Name: "doc", Expr: doc})
}

// The means, the count and the difference are ImageMagick's, and the SSIM is ffmpeg's.
func TestImagesThatGIMPExported(t *testing.T) {
	holdOnMedia(t, `image("logo.png")`, `
		[doc.format, doc.width, doc.height, doc.mode, doc.alpha, doc.dpi] == ["png", 100, 80, "rgb", false, 300]
		[image("logo.jpg").format, image("logo.jpg").quality, image("logo.jpg").dpi] == ["jpeg", 90, 300]
		doc.pixel(85, 1) == "#FF8800" and doc.opacity_at(0, 0) == 1 and doc.colors.dominant == "#1E3C78"
		near(doc.colors.red, 72.838, 0.01) and near(doc.colors.blue, 125.223, 0.01) and doc.colors.count == 62 and not doc.colors.grey
		near(doc.difference(image("logo.jpg")), 1.06, 0.3) and near(doc.ssim(image("logo.jpg")), 0.994042, 0.002)
		doc.likeness(image("logo.jpg")) > 0.97 and doc.likeness(doc.mirrored) < 0.9
		doc.rotated(90).rotated(-90).checksum == doc.checksum and doc.rotated(180).checksum == doc.mirrored.flipped.checksum
		doc.rotated(90).pixel(78, 85) == "#FF8800" and doc.region(80, 0, 10, 3).share("#FF8800", 0) == 1
		doc.region(0, 76, 100, 4).content == nil and doc.region(0, 76, 100, 4).sharpness == 0 and doc.edges > 0
		doc.region(0, 40, 100, 40).content.x == 30 and image("poster.png").colors.grey`)
}

// The levels are those of ffmpeg's astats.
func TestSoundsInEachFormat(t *testing.T) {
	for _, format := range []string{"wav", "flac", "mp3"} {
		holdOnMedia(t, `audio("tone.`+format+`")`, `
			doc.format == "`+format+`" and doc.channels == 1 and near(doc.duration, 2.4, 0.002)
			near(doc.rms, -10.614, 0.5) and near(doc.peak, -6.02, 0.5) and near(doc.pitch, 440, 1)
			doc.fades_in(0.5) and not doc.fades_out(0.5) and not doc.part(1.2, 2.4).fades_in(1) and not doc.part(0, 1.2).fades_out(1)
			len(doc.silences) == 1 and near(doc.silences[0].start, 1.2, 0.05) and doc.part(1.3, 1.5).silent and doc.level(2, 2.4) > -10
			doc.likeness(audio("tone.wav")) > 0.97 and doc.part(0, 1).likeness(doc.part(0.2, 1.2)) < 0.9`)
	}
	holdOnMedia(t, `audio("tone.wav")`, `
		near(doc.rms, -10.614, 0.01) and near(doc.peak, -6.02, 0.01) and [doc.rate, doc.bits, doc.encoding] == [8000, 16, "pcm"]
		audio("tone.mp3").tags.title == "Tōne" and audio("tone.flac").tags.title == "Tōne"`)
}

// The boxes are those of inkscape --query-all.
func TestADrawingThatInkscapeSaved(t *testing.T) {
	holdOnMedia(t, `svg("beach.svg")`, `
		[doc.width, doc.height, doc.guides[0].orientation, doc.guides[0].position] == [300, 200, "horizontal", 150]
		keys(doc.layers) == ["Back", "Front", "Notes"] and doc.layers["Back"].locked and not doc.elements["mark"].shown
		let e = doc.elements["sun"]; [e.fill, e.stroke, e.stroke_width, e.x, e.width, e.layer] == ["#FF8800", "#000080", 4, 220, 40, "Front"]
		let e = doc.elements["sail"]; near(e.visual.x, 14, 0.02) and near(e.visual.y, 79, 0.6) and e.dashes == [4, 2] and e.fill == "#008000" and e.rotation == 30
		let e = doc.elements["hull"]; e.blur == 3 and "feGaussianBlur" in e.filters and e.opacity == 0.5 and e.group == "boat" and e.top
		near(doc.elements["hull"].x + doc.elements["hull"].width / 2, -26.067 + 93.7036 / 2, 3)
		let g = doc.elements["sky"].fill_gradient; [g.type, g.angle, g.stops[1].color, g.stops[1].opacity] == ["linear", 90, "#0000FF", 0.5]
		let e = doc.elements["twin"]; [e.source, e.x, e.y, e.height] == ["sun", 140, 20, 40]
		let e = doc.elements["caption"]; [e.text, e.font, e.font_size, e.bold, e.anchor, len(e.runs)] == ["Pebble Cove\n海边", "DejaVu Sans", 16, true, "middle", 2]
		keys(doc.inside("boat")) == ["sail", "hull"] and len(doc.inside("Back")) == 1 and doc.above("flag", "sun")`)
}

func TestPlainSVGIsNoChangeAndAFlipIsOne(t *testing.T) {
	files := mediatest.Files(t)
	for later, want := range map[string]model.Verdict{"plain.svg": pass, "flipped.svg": fail} {
		evidence := evaldsl.Evidence{Before: stateOf(t, files), State: stateOf(t, map[string]string{"beach.svg": files[later]})}
		result := judge(t, evidence, `unchanged(svg("beach.svg"))`)
		assert.Equal(t, want, result.Verdict, result.Reason)
	}
}

func TestLayersThatGIMPSaved(t *testing.T) {
	for _, name := range []string{"poster.xcf", "half.xcf"} {
		holdOnMedia(t, `xcf("`+name+`")`, `
			keys(doc.layers)[1:] == ["Grid", "Mist", "Sky", "Sun é", "Background"] and doc.layers["Sky"].group
			let l = doc.layers["Sun é"]; [l.parent, l.x, l.y, l.locks, l.pixels.colors.mean] == ["Sky", 70, -5, ["alpha"], "#FF8800"]
			let l = doc.layers["Mist"]; [l.opacity, l.mask.pixel(0, 0), l.mask.pixel(69, 0)] == [40, "#000000", "#FFFFFF"]
			doc.layers["Grid"].mode == "multiply" and not doc.layers["Grid"].visible and doc.layers["Grid"].pixels.colors.transparent == 1
			let t = doc.layers[0].text; [t.text, t.font, t.size, t.color] == ['Hi "é"', "DejaVu Sans Bold", 18, "#FF0000"]
			doc.channels == ["Left"] and doc.paths == ["Route"] and doc.guides[0].position == 40
			doc.flattened.difference(image("logo.png")) < 0.5`)
	}
	holdOnMedia(t, `xcf("indexed.xcf")`, `doc.mode == "indexed" and doc.layers[0].pixels.likeness(image("logo.png")) > 0.97`)
}

// The gain was saved last, and is only in the log, as it is while the project stays open.
func TestAProjectThatAudacitySaved(t *testing.T) {
	holdOnMedia(t, `aup3("mix.aup3")`, `
		keys(doc.tracks) == ["pair", "tone"] and doc.duration == 1.5 and near(doc.labels["Intro"].start, 0.1, 0.01)
		let t = doc.tracks[0]; [t.channels, t.mute, t.gain, len(t.clips), t.clips[1].end] == [2, true, -6, 2, 0.5]
		let s = doc.tracks["tone"].sound; near(s.rms, -9.03, 0.05) and near(s.pitch, 440, 1)
		near(doc.tracks[0].sound.channel(1).level(0.3, 0.4), -15.05, 0.1)`)
}

func TestAProjectThatKdenliveSaved(t *testing.T) {
	holdOnMedia(t, `kdenlive("cut.kdenlive")`, `
		[doc.profile.width, doc.profile.fps, doc.duration, doc.titles, doc.groups] == [1920, 25, 4, ["Harbour Days"], [5]]
		doc.bin["Main"].file == "bars.mp4" and doc.bin["Red"].color == "#FF0000" and doc.bin["Opening"].folder == "Titles"
		keys(doc.tracks) == ["A2", "A1", "V1", "V2"] and doc.tracks["A2"].muted and doc.tracks["V2"].locked and doc.effects == []
		let c = doc.tracks["V1"].clips; [c[0].start, c[0].end, c[0].offset, c[1].speed, c[0].effects["qtblend"].settings.rotation] == [1, 3, 0.4, 2, 90]
		doc.tracks["A1"].clips[0].effects["fadein"].duration == 1 and doc.guides["Scene Start"].time == 2
		let t = doc.transitions[0]; [len(doc.transitions), t.service, t.track, t.onto, t.start] == [1, "luma", "V2", "V1", 1]`)
}

func TestMediaThatIsCutShortFailsWithTheReason(t *testing.T) {
	files := mediatest.Files(t)
	for name, reader := range map[string]string{
		"logo.png": "image", "logo.jpg": "image", "tone.wav": "audio", "tone.flac": "audio", "tone.mp3": "audio",
		"beach.svg": "svg", "poster.xcf": "xcf", "mix.aup3": "aup3", "cut.kdenlive": "kdenlive", "bars.mp4": "video",
	} {
		state := stateOf(t, map[string]string{name: files[name][:len(files[name])*3/4]})
		judgeAll(t, evaldsl.Evidence{State: state}, []verdictCase{{fmt.Sprintf("%s(%q) != nil", reader, name), fail, "cut short"}})
	}
}

func TestHugeMediaIsRefusedBeforeItIsAllocated(t *testing.T) {
	files := mediatest.Files(t)
	png, xcf := []byte(files["logo.png"]), []byte(files["poster.xcf"])
	for _, size := range [][]byte{png[16:], png[20:], xcf[14:], xcf[18:]} {
		binary.BigEndian.PutUint32(size, 32_000)
	}
	binary.BigEndian.PutUint32(png[29:], crc32.ChecksumIEEE(png[12:29]))
	clones := `<svg><circle id="c0" r="9"/>`
	for i := range 20 {
		clones += fmt.Sprintf(`<g id="c%d">%s</g>`, i+1, strings.Repeat(fmt.Sprintf(`<use href="#c%d"/>`, i), 10))
	}
	evidence := evaldsl.Evidence{State: stateOf(t, map[string]string{
		"a.png": string(png), "a.xcf": string(xcf), "deep.svg": "<svg>" + strings.Repeat("<g>", 1_000_000), "clones.svg": clones + "</svg>",
	})}
	for _, c := range []verdictCase{
		{`image("a.png").width > 0`, fail, "32000 by 32000 pixels"}, {`ocr("a.png").text != ""`, fail, "too large"},
		{`xcf("a.xcf").width > 0`, fail, "too large"}, {`svg("deep.svg").width > 0`, fail, "nested"}, {`svg("clones.svg").width > 0`, fail, "too intricate"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		judgeAll(t, evidence, []verdictCase{c})
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(200<<20), c.expr)
	}
}

func TestABlankOrSilentCopyIsUnlikeTheOriginal(t *testing.T) {
	state := stateOf(t, mediatest.Files(t))
	for source, measure := range map[evaldsl.Source]string{
		{Reader: "image", Arg: "~/logo.png"}: ".colors.brightness > 10", {Reader: "audio", Arg: "~/tone.wav"}: ".rms > -30",
	} {
		evidence := evaldsl.Evidence{State: state, Reference: state}
		doc, err := evidence.Read(t.Context(), source)
		require.NoError(t, err)
		blank, err := facts.Without(doc, facts.Path{{Name: "fingerprint"}})
		require.NoError(t, err)
		for _, expr := range []string{fmt.Sprintf("%s.likeness(reference.%[1]s) > 0.97", source), source.String() + measure} {
			evidence.Documents = nil
			assert.Equal(t, pass, judge(t, evidence, expr).Verdict, expr)
			evidence.Documents = map[evaldsl.Source]any{source: blank}
			assert.Equal(t, fail, judge(t, evidence, expr).Verdict, expr)
		}
	}
}
