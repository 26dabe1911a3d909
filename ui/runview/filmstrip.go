package runview

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Filmstrip is a run as a row of thumbnails, grouped by phase, with its saves marked.
type Filmstrip struct {
	widget.BaseWidget
	OnSelect   func(step int)             // the user chose a step
	OnBoundary func(phase, firstStep int) // the user dragged the start of a phase; without it, boundaries are fixed
	OnArranged func()                     // the phases may have moved on screen

	source          Source
	plan            filmPlan
	selected, phase int
	unseen          int // a step to scroll to once there is a width

	scroll  *container.Scroll
	film    *fyne.Container
	frames  map[int]*frame // by step; only those in view
	spare   []*frame
	bands   []*band
	handles []*handle // handles[i] is the start of phase i+1
	cutLine *kit.Surface
}

// NewFilmstrip returns an empty filmstrip.
func NewFilmstrip() *Filmstrip {
	f := &Filmstrip{plan: planFilm(Source{}), selected: None, phase: None, unseen: None, frames: map[int]*frame{}}
	f.cutLine = kit.Panel(theme.Accent, nil)
	f.cutLine.Hidden = true
	f.film = container.New(filmLayout{f})
	f.scroll = container.NewHScroll(f.film)
	f.scroll.OnScrolled = func(fyne.Position) { f.arrange() }
	f.ExtendBaseWidget(f)
	return f
}

// Set shows a run with a step and a phase standing out; either may be None. It scrolls to a newly selected step.
func (f *Filmstrip) Set(source Source, selected, phase int) {
	if selected != f.selected {
		f.unseen = selected
	}
	f.source, f.plan, f.selected, f.phase = source, planFilm(source), selected, phase
	f.film.Resize(f.film.MinSize().Max(f.scroll.Size()))
	f.scroll.Refresh()
	f.Reveal(f.unseen)
}

// Reveal scrolls to a step without selecting it.
func (f *Filmstrip) Reveal(step int) {
	f.unseen = step
	if phase, width := f.source.PhaseOf(step), f.scroll.Size().Width; phase != None && width > 0 {
		left := f.plan[phase].frameLeft(step)
		f.unseen = None
		f.scrollTo(max(min(f.scroll.Offset.X, left-framePitch/2), left+1.5*framePitch-width))
	}
	f.arrange()
}

func (f *Filmstrip) scrollTo(x float32) {
	f.scroll.ScrollToOffset(fyne.NewPos(round(max(min(x, f.plan.width()-f.scroll.Size().Width), 0)), 0))
}

// Span is where a phase lies across the filmstrip. It may reach beyond either edge.
func (f *Filmstrip) Span(phase int) (left, right float32) {
	r := f.plan[min(phase, len(f.plan)-1)]
	return r.left - f.scroll.Offset.X, r.right - f.scroll.Offset.X
}

// arrange builds and places what is in view.
func (f *Filmstrip) arrange() {
	left := f.scroll.Offset.X
	right := left + f.scroll.Size().Width
	objects := f.arrangeBands(left, right)
	objects = append(objects, f.arrangeFrames(left, right)...)
	f.film.Objects = append(append(objects, f.arrangeHandles()...), f.cutLine)
	if f.OnArranged != nil {
		f.OnArranged()
	}
}

func (f *Filmstrip) arrangeFrames(left, right float32) (objects []fyne.CanvasObject) {
	inView := map[int]float32{}
	var order []int
	for _, r := range f.plan {
		for step, end := r.between(left, right); step < end; step++ {
			inView[step], order = r.frameLeft(step), append(order, step)
		}
	}
	for step, gone := range f.frames {
		if _, ok := inView[step]; !ok {
			gone.picture.clear()
			f.spare = append(f.spare, gone)
			delete(f.frames, step)
		}
	}
	for _, step := range order {
		if f.frames[step] == nil {
			if len(f.spare) == 0 {
				f.spare = append(f.spare, newFrame(f.choose))
			}
			f.frames[step], f.spare = f.spare[0], f.spare[1:]
		}
		shown := f.frames[step]
		shown.Move(fyne.NewPos(inView[step], bandHeight))
		shown.Resize(fyne.NewSize(frameWidth, frameHeight+frameLabel))
		shown.set(f.source, step, step == f.selected)
		objects = append(objects, shown)
	}
	return objects
}

func (f *Filmstrip) choose(step int) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(f); c != nil {
		c.Focus(f)
	}
	if f.OnSelect != nil {
		f.OnSelect(step)
	}
}

// Resize implements fyne.Widget.
func (f *Filmstrip) Resize(size fyne.Size) {
	f.BaseWidget.Resize(size)
	f.Reveal(f.unseen)
}

// FocusGained implements fyne.Focusable.
func (*Filmstrip) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (*Filmstrip) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (*Filmstrip) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (f *Filmstrip) TypedKey(e *fyne.KeyEvent) {
	if step, ok := stepForKey(e.Name, f.selected, len(f.source.Steps())); ok {
		f.choose(step)
	} else {
		kit.PassKey(f, e)
	}
}

// CreateRenderer implements fyne.Widget.
func (f *Filmstrip) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.scroll) }

// filmLayout makes the film as long as the run. The filmstrip places what is on it.
type filmLayout struct{ strip *Filmstrip }

func (filmLayout) Layout([]fyne.CanvasObject, fyne.Size) {}

func (l filmLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(l.strip.plan.width(), filmHeight)
}
