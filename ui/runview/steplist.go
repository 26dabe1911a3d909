package runview

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
)

// StepList lists a run's steps, with a divider before each phase of a task that has several.
type StepList struct {
	widget.List
	OnSelect func(step int) // the user chose a step
	OnDelete func(step int) // the user pressed Delete on one

	source   Source
	rows     []listRow
	selected int
	marked   int // the row of the selected step
	setting  bool
}

// listRow is a step, or the divider of a phase when step is None.
type listRow struct{ step, phase int }

// NewStepList returns an empty list.
func NewStepList() *StepList {
	l := &StepList{selected: None}
	l.HideSeparators = true
	l.Length = func() int { return len(l.rows) }
	l.CreateItem = func() fyne.CanvasObject { return newStepRow() }
	l.UpdateItem = func(i int, item fyne.CanvasObject) { item.(*stepRow).set(l.source, l.rows[i]) }
	l.OnSelected = l.tapped
	l.ExtendBaseWidget(l)
	return l
}

// Set shows a run, and scrolls to the selected step if that has changed.
func (l *StepList) Set(source Source, selected int) {
	l.source, l.rows = source, l.rows[:0]
	for phase := range source.PhaseCount() {
		if source.PhaseCount() > 1 && source.Run != nil {
			l.rows = append(l.rows, listRow{None, phase})
		}
		for step, end := source.Range(phase); step < end; step++ {
			l.rows = append(l.rows, listRow{step, phase})
		}
	}
	l.selected = selected
	l.Refresh()
	l.highlight()
}

// Reveal scrolls to a step without selecting it.
func (l *StepList) Reveal(step int) { l.ScrollTo(l.rowOf(step)) }

func (l *StepList) rowOf(step int) int {
	return slices.IndexFunc(l.rows, func(row listRow) bool { return row.step == step && step != None })
}

func (l *StepList) highlight() {
	l.setting = true
	defer func() { l.setting = false }()
	// A list that has no height yet would scroll the row out of sight.
	if row := l.rowOf(l.selected); row >= 0 && l.Size().Height > 0 {
		if row != l.marked && row > 0 && l.rows[row-1].step == None {
			l.ScrollTo(row - 1) // a phase's first step comes into view with its divider
		}
		l.marked = row
		l.Select(row)
	} else {
		l.marked = None
		l.UnselectAll()
	}
}

// tapped takes a divider for the first step of its phase.
func (l *StepList) tapped(i int) {
	if l.setting {
		return
	}
	step := l.rows[i].step
	if first, end := l.source.Range(l.rows[i].phase); step == None && first < end {
		step = first
	}
	l.choose(step)
}

func (l *StepList) choose(step int) {
	_, ok := l.source.Step(step)
	if ok {
		l.selected = step
	}
	if l.highlight(); ok && l.OnSelect != nil {
		l.OnSelect(step)
	}
}

// Resize implements fyne.Widget.
func (l *StepList) Resize(size fyne.Size) {
	l.List.Resize(size)
	l.highlight()
}

// FocusGained implements fyne.Focusable. The selection stands in for the list's own focus mark.
func (*StepList) FocusGained() {}

// TypedKey implements fyne.Focusable.
func (l *StepList) TypedKey(e *fyne.KeyEvent) {
	if step, ok := stepForKey(e.Name, l.selected, len(l.source.Steps())); ok {
		l.choose(step)
	} else if e.Name == fyne.KeyDelete && l.selected != None && l.OnDelete != nil {
		l.OnDelete(l.selected)
	} else {
		kit.PassKey(l, e)
	}
}

// stepForKey is where a key moves the selection among count steps.
func stepForKey(key fyne.KeyName, step, count int) (int, bool) {
	const page = 10
	switch key {
	case fyne.KeyUp, fyne.KeyLeft:
		step--
	case fyne.KeyDown, fyne.KeyRight:
		step++
	case fyne.KeyPageUp:
		step -= page
	case fyne.KeyPageDown:
		step += page
	case fyne.KeyHome:
		step = 0
	case fyne.KeyEnd:
		step = count
	default:
		return None, false
	}
	return min(max(step, 0), count-1), count > 0
}
