package review

import (
	"slices"
	"strconv"

	"deskstudio/model"
	"deskstudio/ui/runview"
	"deskstudio/workspace"
)

const none = -1

// selection is what every pane shows: indexes into the dossier's runs, the task's checks and the run's steps. Each may be none.
type selection struct{ run, check, step int }

// firstRun is the run that a dossier opens on: the episode, else one that is not judged as marked, else the first that has steps.
func firstRun(d *workspace.Dossier) int {
	for _, wanted := range []func(workspace.Exhibit) bool{
		func(e workspace.Exhibit) bool { return e.Episode },
		func(e workspace.Exhibit) bool { return !e.AsExpected() },
		func(e workspace.Exhibit) bool { return e.Run != nil },
	} {
		if i := slices.IndexFunc(d.Runs, wanted); i >= 0 {
			return i
		}
	}
	return min(len(d.Runs)-1, 0)
}

// failedCheck is the first that does not pass on a run.
func failedCheck(task *model.Task, e workspace.Exhibit) int {
	for i := range task.Checks {
		if verdict := e.Result(i).Verdict; verdict == model.VerdictFail || verdict == model.VerdictError {
			return i
		}
	}
	return none
}

// stepFor is where a check was settled: where it became true or stopped being so, or else where it is judged.
func stepFor(source runview.Source, trace workspace.Trace, task *model.Task, check int) int {
	last := len(source.Steps()) - 1
	if check == none {
		return last
	}
	if step, _ := trace.Since(check); step != workspace.AtStart {
		return step
	}
	if phase := task.Checks[check].Phase; phase > 0 {
		if first, end := source.Range(phase - 1); first < end {
			return end - 1
		}
	}
	return last
}

// count is a tab's count, which is left out at zero.
func count(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
