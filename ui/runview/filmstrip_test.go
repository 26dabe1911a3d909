package runview

import (
	"math/rand/v2"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview/runtest"
)

func TestFilmstripLoadsThumbnailsAndMarksSaves(t *testing.T) {
	w, strip, source := kittest.New(t), NewFilmstrip(), sample(t, 2, 1)
	source.Run.Steps[2].Saved = []string{"/home/user/orders.xlsx"}
	chosen := None
	strip.OnSelect = func(step int) { chosen = step }
	w.SetContent(kit.Column(0, strip))
	strip.Set(source, None, None)

	w.Until("the thumbnails", func() bool { return strip.frames[0].picture.loaded.found == foundShot })
	assert.False(t, painted(w, runtest.AfterColor).Empty())
	assert.Regexp(t, `(?s)Phase 1\nMessage of Phase 1.*Phase 2.*\n2\nclick 320, 180\nsaved\n3\n`, w.Text())
	assert.Empty(t, kittest.All[*handle](w), "boundaries are fixed unless someone listens")

	test.Tap(strip.frames[1])
	assert.Equal(t, 1, chosen)
}

func TestDraggingABoundaryReportsTheStepThatItLandsBefore(t *testing.T) {
	w, strip := kittest.New(t), NewFilmstrip()
	var moves [][2]int
	strip.OnBoundary = func(phase, first int) { moves = append(moves, [2]int{phase, first}) }
	w.SetContent(kit.Column(0, strip))
	strip.Set(sample(t, 4, 3), None, None)
	drag := func(x float32) {
		strip.handles[0].Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: fyne.NewPos(x, 40)}})
		strip.handles[0].DragEnd()
	}

	drag(strip.frames[1].Position().X + 10)
	drag(strip.frames[4].Position().X) // where it is already
	drag(5000)
	assert.Equal(t, [][2]int{{1, 1}, {1, 7}}, moves)
}

func TestEveryFrameIsFoundWhereThePlanPutsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		source := Source{Run: &model.Run{}, Phases: make([]model.Phase, random.IntN(5))}
		for phase := range random.IntN(7) { // some runs have more phases than their task
			for range random.IntN(4) {
				source.Run.Steps = append(source.Run.Steps, model.Step{Phase: phase})
			}
		}
		plan := planFilm(source)
		for step := range source.Steps() {
			r := plan[source.PhaseOf(step)]
			first, end := r.between(r.frameLeft(step)+1, r.frameLeft(step)+frameWidth)
			cut, _ := plan.cut(r.frameLeft(step))
			require.Equal(t, []int{step, step + 1, step}, []int{first, end, cut})
		}
	}
}
