package stage_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/readers/mediatest"
	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl/desktoptest"
)

const awkwardName = `it's $(touch x) -"é".mp4`

func mediaEvidence(t *testing.T, files map[string]string) evaldsl.Evidence {
	root := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(root, model.Home), 0o755))
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(root, model.Home, name), []byte(content), 0o644))
	}
	return folderEvidence(t, root)
}

func folderEvidence(t *testing.T, root string) evaldsl.Evidence {
	state, err := model.OpenFolderState(root)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, state.Close()) })
	return evaldsl.Evidence{State: state, Reference: state, Prober: stage.NewProber(desktoptest.Sandbox(t))}
}

func judgeLines(t *testing.T, evidence evaldsl.Evidence, want model.Verdict, reason, lines string) {
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		program, problems := evaldsl.Compile(&model.Task{Checks: []model.Check{{Name: "it", Expr: strings.TrimSpace(line)}}})
		require.NoError(t, problems.Err())
		result := program.Judge(t.Context(), evidence).Checks[0]
		assert.Equal(t, want, result.Verdict, "%s: %s", line, result.Reason)
		assert.Contains(t, result.Reason, reason)
	}
}

func TestVideoAndLetteringAreReadInASandbox(t *testing.T) {
	files := mediatest.Files(t)
	files[awkwardName], files["list.mp4"] = files["bars.mp4"], "ffconcat version 1.0\nfile bars.mp4\n"
	evidence := mediaEvidence(t, files)
	judgeLines(t, evidence, model.VerdictPass, "", `
		let v = video("bars.mp4"); [v.format, v.codec, v.width, v.height, v.fps, v.duration, v.audio_codec] == ["mp4", "h264", 160, 120, 25, 4, "aac"]
		let v = video("bars.mp4"); near(v.sound.pitch, 440, 1) and v.frame(4 - 0.01).width == 160 and v.streams[0].frames == 100
		video(`+facts.Literal(awkwardName)+`).likeness(video("bars.mp4")) == 1
		ocr("poster.png").text == "Spring SALE"`)
	judgeLines(t, evidence, model.VerdictFail, "cannot be read by ffmpeg", `video("list.mp4").duration == 4`)

	source := evaldsl.Source{Reader: "video", Arg: "~/bars.mp4"}
	doc, err := evidence.Read(t.Context(), source)
	require.NoError(t, err)
	for _, path := range []facts.Path{{{Name: "fingerprint"}}, {{Name: "sound"}, {Name: "fingerprint"}}} {
		blank, err := facts.Without(doc, path)
		require.NoError(t, err)
		evidence.Documents = map[evaldsl.Source]any{source: blank}
		judgeLines(t, evidence, model.VerdictFail, "", `video("bars.mp4").likeness(reference.video("bars.mp4")) > 0.5`)
	}
}

// bareProber is a desktop on which no program is installed.
type bareProber struct{ evaldsl.Prober }

func (p bareProber) Take(ctx context.Context, state model.State, key model.ReadingKey) (model.Reading, error) {
	key.Arg = "PATH=/nowhere\n" + key.Arg
	return p.Prober.Take(ctx, state, key)
}

func TestAReadersMissingProgramIsAnError(t *testing.T) {
	files := mediatest.Files(t)
	evidence := mediaEvidence(t, map[string]string{"a.mp4": files["bars.mp4"], "a.png": files["poster.png"], "a.blend": files["yard.blend"]})
	evidence.Prober = bareProber{evidence.Prober}
	judgeLines(t, evidence, model.VerdictError, "install the package", `
		video("a.mp4").width > 0
		ocr("a.png").text != ""
		blend("a.blend").camera != ""`)
}

// The file holds a script that renames Crate when it is allowed to run.
func TestBlenderDescribesAFileWithoutRunningItsScripts(t *testing.T) {
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("needs STUDIO_LONG")
	}
	whole := mediatest.Files(t)["yard.blend"]
	evidence := mediaEvidence(t, map[string]string{"yard.blend": whole, "cut.blend": whole[:len(whole)/2]})
	judgeLines(t, evidence, model.VerdictPass, "", `
		let o = blend("yard.blend").objects["Crate"]; [o.location.xyz, o.rotation.z, o.mesh.vertices, o.children] == [[2, -1, 0.5], 45, 8, ["Ball"]]
		let m = blend("yard.blend").objects["Crate"].modifiers; keys(m) == ["BEVEL", "SUBSURF"] and m["BEVEL"].settings.width == 0.05
		let m = blend("yard.blend").material_of("Crate"); [m.name, m.color.hex, m.metallic, m.textures["Normal"]] == ["Wood", "#FF0000", 0.8, "logo.png"]
		let o = blend("yard.blend").objects["Ball"]; o.mesh.smooth and o.keyframes == [1, 24] and o.location.z == 0 and o.particles[0].settings.count == 20
		let s = blend("yard.blend"); [s.render.engine, s.render.samples, s.render.fps, s.frame, s.world.image] == ["CYCLES", 32, 30, 12, "logo.png"]
		let o = blend("yard.blend").objects; o["Text"].text.body == "Héllo" and o["Text"].hidden and o["Camera"].constraints["TRACK_TO"].target == "Crate"
		let s = blend("yard.blend"); s.collections["Props"].objects == ["Ball"] and near(s.objects["Light"].light.spot_size, 45, 0.001)`)
	judgeLines(t, evidence, model.VerdictFail, "cut short", `blend("cut.blend").camera != ""`)
}

func TestEveryMediaFileOfTheCorpusIsRead(t *testing.T) {
	corpus := os.Getenv("STUDIO_CORPUS")
	if corpus == "" {
		t.Skip("needs STUDIO_CORPUS")
	}
	require.NoError(t, filepath.WalkDir(corpus, func(path string, _ fs.DirEntry, err error) error {
		extension := filepath.Ext(path)
		if !slices.Contains([]string{".png", ".jpg", ".svg", ".xcf", ".wav", ".mp3", ".mp4", ".exr", ".blend"}, extension) ||
			extension == ".blend" && strings.Contains(path, "deskcraft") { // saved by Blender 5
			return err
		}
		t.Run(path[len(corpus):], func(t *testing.T) {
			content, err := os.ReadFile(path)
			require.NoError(t, err)
			evidence := mediaEvidence(t, map[string]string{"a" + extension: string(content)})
			id, err := evaldsl.Identify(t.Context(), evidence.State, "a"+extension)
			require.NoError(t, err)
			require.NotEqual(t, "file", id.Source.Reader)
			_, err = evidence.Read(t.Context(), id.Source)
			assert.NoError(t, err)
		})
		return err
	}))
}
