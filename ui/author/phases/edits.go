package phases

import (
	"fmt"

	"deskstudio/model"
	"deskstudio/ui/runview"
	"deskstudio/workspace"
)

// done shows an edit's error, or else the task as it now is.
func (p *pane) done(err error) bool {
	p.scope.Shell.Fail(err)
	p.Refresh()
	return err == nil
}

func (p *pane) add() {
	last := len(p.scope.Doc.Task().Phases)
	if p.done(workspace.AddPhase(p.scope.Doc, last)) {
		p.scope.Shell.Window().Canvas().Focus(p.cards[last].say)
	}
}

// startNextHere moves the end of the selected step's phase to just before it, adding a phase if that was the last.
func (p *pane) startNextHere() {
	doc, next, step := p.scope.Doc, p.source.PhaseOf(p.step)+1, p.step
	if next == len(p.source.Phases) && !p.done(workspace.AddPhase(doc, next)) {
		return
	}
	if p.done(workspace.MoveBoundary(doc, p.picker.Run(), next, step)) {
		p.enter(next)
	}
}

func (p *pane) remove(phase int) {
	p.scope.Shell.Window().Canvas().Unfocus()
	if p.done(workspace.RemovePhase(p.scope.Doc, phase)) {
		p.scope.OfferUndo(fmt.Sprintf("Removed %s. Its steps joined its neighbour.", runview.PhaseName(phase)), "Remove phase")
	}
}

func (p *pane) move(from, to int) {
	p.scope.Shell.Window().Canvas().Unfocus()
	if p.done(workspace.MovePhase(p.scope.Doc, from, to)) {
		p.enter(to)
	}
}

func (p *pane) edit(what string, phase int, change func(*model.Phase)) {
	p.scope.Shell.Fail(p.scope.Doc.Edit(fmt.Sprintf("%s of phase %d", what, phase+1), func(task *model.Task) {
		if phase < len(task.Phases) {
			change(&task.Phases[phase])
		}
	}))
}
