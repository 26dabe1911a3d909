package runview

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"deskstudio/model"
	"deskstudio/ui/kit/kittest"
	"deskstudio/ui/runview/runtest"
)

func showViewer(t *testing.T, source Source) (*kittest.Window, *Viewer, func()) {
	w, viewer := kittest.New(t), NewViewer()
	w.SetContent(viewer)
	viewer.Set(source, 0)
	loaded := func() { w.Until("the picture", func() bool { return !viewer.shot.picture.loading.Loading() }) }
	loaded()
	return w, viewer, loaded
}

func TestViewerMarksTheClickBeforeAndNotAfter(t *testing.T) {
	w, _, loaded := showViewer(t, sample(t, 1))
	screen, mark := painted(w, runtest.BeforeColor), painted(w, markInk)
	want, centre := screen.Min.Add(screen.Size().Div(4)), mark.Min.Add(mark.Max).Div(2)
	assert.InDelta(t, want.X, centre.X, 2)
	assert.InDelta(t, want.Y, centre.Y, 2)

	w.Tap("After")
	loaded()
	assert.Equal(t, screen, painted(w, runtest.AfterColor))
	assert.True(t, painted(w, markInk).Empty())
}

func TestViewerMarksADragToItsEnd(t *testing.T) {
	source := sample(t, 1)
	source.Run.Steps[0].Action = model.Action{Type: model.Drag, X: 320, Y: 180, ToX: 960, ToY: 540}
	w, _, _ := showViewer(t, source)
	screen := painted(w, runtest.BeforeColor)
	assert.InDelta(t, screen.Min.X+screen.Dx()*3/4, painted(w, markInk).Max.X, 8)
}

func TestZoomShowsThePlaceOfTheStepAtItsRealSize(t *testing.T) {
	_, viewer, loaded := showViewer(t, sample(t, 1))
	viewer.Resize(viewer.Size().SubtractWidthHeight(900, 500))
	viewer.shot.SetZoomed(true)
	loaded()
	got := viewer.shot.picture.loaded
	assert.Equal(t, got.Shows.Size(), got.Pixels.Rect.Size())
	assert.True(t, image.Pt(320, 180).In(got.Shows.Inset(50)))
}

func TestViewerFallsBackToTheTargetWithoutScreenshots(t *testing.T) {
	source := sample(t, 2)
	absent := model.HashOf([]byte("not in this checkout"))
	source.Run.Steps[0].Before = absent
	source.Run.Steps[1].Before, source.Run.Steps[1].Target = absent, model.Target{}
	w, viewer, loaded := showViewer(t, source)
	assert.Contains(t, w.Text(), "This is the step's target")
	assert.True(t, painted(w, markInk).In(painted(w, runtest.TargetColor)))

	viewer.Set(source, 1)
	loaded()
	assert.Contains(t, w.Text(), "no screenshot of this step")
	assert.True(t, painted(w, runtest.TargetColor).Empty())
}
