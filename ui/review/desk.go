package review

import (
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/ui/kit"
	"deskstudio/ui/review/beforeafter"
	"deskstudio/ui/runview"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
	"deskstudio/workspace/sidebyside"
)

// desk is the panes about one dossier, and the selection that drives them.
type desk struct {
	view    *View
	dossier *workspace.Dossier
	selection
	stepChosen  bool // by the user, so that a trace that arrives leaves it alone
	interrupted bool // work was dropped when the view was hidden

	trace    workspace.Trace
	source   runview.Source
	tracing  kit.Latest[workspace.Trace]
	states   beforeafter.States
	compared [2]model.Hash // the states that were asked for last
	statesIn kit.Latest[beforeafter.States]
	noStates error

	brief    *brief
	evidence *evidence
	runBar   *runBar
	film     *runview.Filmstrip
	content  fyne.CanvasObject
}

func newDesk(v *View) *desk {
	d := &desk{view: v, film: runview.NewFilmstrip()}
	d.brief, d.evidence, d.runBar = newBrief(d), newEvidence(d), newRunBar(d)
	d.film.OnSelect = d.chooseStep
	panes := kit.HSplit("review", 0.31, kit.Sized(320, 0, d.brief.content), kit.Sized(620, 0, d.evidence.content))
	d.content = kit.Column(0, kit.Grow(panes), kit.Rule(), d.runBar.content, kit.Panel(theme.Header, kit.Pad(0, 6, container.NewStack(d.film))))
	for keys, by := range map[string]int{"left": -1, "right": 1} {
		v.shell.Bind(keys, d.film, func() { d.chooseStep(d.step + by) })
		v.shell.Bind("alt+"+keys, d.film, func() { d.choose(d.run+by, none) })
	}
	v.shell.Bind("up", d.film, func() { d.choose(d.run, max(d.check-1, 0)) })
	v.shell.Bind("down", d.film, func() { d.choose(d.run, min(d.check+1, len(d.dossier.Task.Checks)-1)) })
	return d
}

// exhibit is the selected run; it is zero in a task that has none.
func (d *desk) exhibit() workspace.Exhibit {
	if d.dossier == nil || d.run == none {
		return workspace.Exhibit{}
	}
	return d.dossier.Runs[d.run]
}

// set shows a dossier. One that was only read again keeps the selection, as far as it still has it.
func (d *desk) set(dossier *workspace.Dossier, again bool) {
	was := d.exhibit()
	same := again && dossier.Digest != "" && dossier.Digest == d.dossier.Digest && !d.interrupted
	if d.dossier, d.interrupted = dossier, false; !same {
		d.compared = [2]model.Hash{}
	}
	d.run = slices.IndexFunc(dossier.Runs, func(e workspace.Exhibit) bool {
		return again && e.Episode == was.Episode && (e.Episode || e.Name == was.Name)
	})
	if d.run != none && d.check < len(dossier.Task.Checks) {
		if !same {
			d.follow()
			d.step = min(d.step, len(d.source.Steps())-1)
		}
		d.draw()
		return
	}
	d.run = firstRun(dossier)
	d.check, d.stepChosen, d.evidence.tab = failedCheck(dossier.Task, d.exhibit()), false, matrixTab
	if d.exhibit().Episode {
		d.evidence.tab = screenTab
	}
	d.follow()
	d.draw()
}

// choose selects a run and a check, and goes to where that was settled. With no check, a failed run opens on its failure.
func (d *desk) choose(run, check int) {
	if run != d.run {
		if run < 0 || run >= len(d.dossier.Runs) {
			return
		}
		d.run = run
		d.follow()
	}
	if d.check, d.stepChosen = check, false; check == none || check >= len(d.dossier.Task.Checks) {
		d.check = failedCheck(d.dossier.Task, d.exhibit())
	}
	d.draw()
}

func (d *desk) chooseStep(step int) {
	if _, ok := d.source.Step(step); ok {
		d.step, d.stepChosen = step, true
		d.drawStep()
	}
}

// follow takes up the selected run, and judges its states in the background.
func (d *desk) follow() {
	dossier, e, provider := d.dossier, d.exhibit(), d.view.provider()
	phases := slices.Clone(dossier.Task.Phases)
	for i := range phases {
		phases[i].Say = dossier.Task.Say(i)
	}
	d.trace, d.source = nil, runview.Source{Run: e.Run, Runs: e.Store, Phases: phases}
	d.tracing.Load(func(ctx context.Context) (workspace.Trace, error) { return dossier.Trace(ctx, e, provider) },
		func(trace workspace.Trace, err error) {
			if err != nil {
				d.view.shell.Fail(fmt.Errorf("following the checks along %s: %w", e.Name, err))
				trace = nil
			}
			d.trace = trace
			d.source.Gained, d.source.Lost = trace.Turns()
			d.draw()
		})
}

func (d *desk) stop() {
	d.interrupted = d.interrupted || d.tracing.Loading() || d.statesIn.Loading()
	d.tracing.Cancel()
	d.statesIn.Cancel()
}

func (d *desk) draw() {
	if !d.stepChosen {
		d.step = stepFor(d.source, d.trace, d.dossier.Task, d.check)
	}
	d.brief.draw()
	d.runBar.draw()
	d.evidence.drawMatrix()
	d.drawStep()
}

func (d *desk) drawStep() {
	d.film.Set(d.source, d.step, d.source.PhaseOf(d.step))
	d.brief.drawStep()
	d.compare()
	d.evidence.draw()
}

// compare finds the files that the run has changed by the selected step.
func (d *desk) compare() {
	e, prober := d.exhibit(), stage.NewProber(d.view.provider())
	var wanted [2]model.Hash
	if e.Run != nil && e.Run.Start != "" {
		wanted = [2]model.Hash{e.Run.Start, workspace.RunUntil(e.Run, d.step).Last()}
	}
	if wanted == d.compared && wanted[0] != "" {
		return
	}
	d.compared, d.states, d.noStates = wanted, beforeafter.States{}, nil
	if d.statesIn.Cancel(); wanted[0] == "" {
		return
	}
	d.statesIn.Load(func(context.Context) (states beforeafter.States, err error) {
		if states.Before, err = e.Store.State(wanted[0]); err != nil {
			return states, err
		}
		if states.After, err = e.Store.State(wanted[1]); err == nil {
			states.Files, states.Prober = sidebyside.Files(states.Before, states.After), prober
		}
		return states, err
	}, func(states beforeafter.States, err error) {
		d.states, d.noStates = states, err
		d.evidence.draw()
	})
}
