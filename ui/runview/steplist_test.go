package runview

import (
	"testing"

	"fyne.io/fyne/v2"
	"github.com/stretchr/testify/assert"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/kit/kittest"
)

func TestStepListShowsStepsUnderTheirPhases(t *testing.T) {
	w, list, source := kittest.New(t), NewStepList(), sample(t, 2, 0, 2)
	source.Run.Steps[1].Saved = []string{"/home/user/orders.xlsx"}
	source.Run.Steps[2] = model.Step{Phase: 2, Secret: true, Action: model.Action{Type: model.Type}, Note: "log in"}
	w.SetContent(list)
	list.Set(source, None)

	assert.Regexp(t, `(?s)Phase 1\nsteps 1–2.*table cell “A1”.*saved orders.xlsx.*Phase 2\nno steps.*Phase 3\nsteps 3–4.*not kept.*log in`, w.Text())
}

func TestStepListSelectsByTapAndKeys(t *testing.T) {
	w, list := kittest.New(t), NewStepList()
	var chosen, deleted []int
	list.OnSelect = func(step int) { chosen = append(chosen, step) }
	list.OnDelete = func(step int) { deleted = append(deleted, step) }
	w.SetContent(list)
	list.Set(sample(t, 2, 3), 0)
	assert.Empty(t, chosen, "showing a selection is not choosing it")

	list.Select(3) // the divider of the second phase
	for _, key := range []fyne.KeyName{fyne.KeyUp, fyne.KeyEnd, fyne.KeyDown, fyne.KeyDelete} {
		list.TypedKey(&fyne.KeyEvent{Name: key})
	}
	assert.Equal(t, []int{2, 1, 4, 4}, chosen)
	assert.Equal(t, []int{4}, deleted)
}

func TestLongRunsBuildOnlyWhatIsInView(t *testing.T) {
	w, list, strip, source := kittest.New(t), NewStepList(), NewFilmstrip(), sample(t, 1000, 2000)
	w.SetContent(kit.Column(0, kit.Grow(list), strip))
	for _, step := range []int{0, 1500, 2999} {
		list.Set(source, step)
		strip.Set(source, step, None)
		assert.Contains(t, w.Text(), "“"+source.Run.Steps[step].Control.Name+"”")
		assert.Contains(t, strip.frames, step)
		assert.Less(t, len(kittest.All[*stepRow](w)), 30)
		assert.Less(t, len(strip.frames)+len(strip.spare), 20)
	}
}

func BenchmarkSelectStepOf3000(b *testing.B) {
	w, list, strip, source := kittest.New(b), NewStepList(), NewFilmstrip(), sample(b, 1000, 2000)
	w.SetContent(kit.Column(0, kit.Grow(list), strip))
	for step := 0; b.Loop(); step = (step + 1) % 3000 {
		list.Set(source, step)
		strip.Set(source, step, None)
	}
}
