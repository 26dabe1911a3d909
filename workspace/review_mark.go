package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"deskstudio/model"
)

// WhyUnmarkable says why a run cannot be marked right or wrong, or is nil.
func (d *Dossier) WhyUnmarkable(e Exhibit) error {
	switch {
	case e.Run == nil:
		return errors.New("there is no run to mark")
	case e.Kept && e.Name == model.ReferenceRun:
		return errors.New("the reference is always right; if it is not, ask for changes")
	case e.Run.Start == "":
		return errors.New("the run has no states, so the checks cannot be tested on it")
	case e.Run.End == "":
		return errors.New("the run did not reach its end")
	case d.Dir == "":
		return errors.New("the task's folder is not here to keep the run in")
	default:
		return nil
	}
}

// Mark says what a run should score, which makes it a test of the evaluator; the empty verdict takes that back.
// An episode is copied into the task's runs, once. Mark gives the run's name there.
func (d *Dossier) Mark(e Exhibit, expect model.Verdict) (string, error) {
	if err := d.WhyUnmarkable(e); err != nil {
		return "", err
	}
	folder, err := os.Open(d.Dir)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	share(folder) // so that a document that closes meanwhile does not prune what no run names yet

	runs := model.OpenRuns(filepath.Join(d.Dir, model.RunsDir))
	if e.Kept {
		run, err := runs.Load(e.Name)
		if err != nil {
			return "", err
		}
		if run.End != e.Run.End {
			return "", ErrChangedSinceSeen
		}
		run.Expect = expect
		return run.Name, runs.Save(run)
	}
	run := e.Run.Clone()
	run.Expect = expect
	run.Name = freeName(run.Name, "", func(name string) bool {
		if slices.Contains([]string{StartColumn, model.ReferenceRun, model.ResavedRun, model.SavedAgainRun}, name) {
			return true
		}
		held, _ := runs.Load(name) // one that cannot be read is not written over
		return runs.Has(name) && !sameEpisode(held, run)
	})
	return run.Name, runs.Import(e.Store, run)
}

// sameEpisode reports whether two runs are copies of one.
func sameEpisode(a, b *model.Run) bool {
	return a != nil && b != nil && a.Agent == b.Agent && a.Start == b.Start && a.End == b.End && reflect.DeepEqual(a.Steps, b.Steps)
}
