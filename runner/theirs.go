package runner

import (
	"cmp"
	"path/filepath"

	"deskstudio/model"
	"deskstudio/runner/dcresults"
)

// theirs is the folder that has an episode in DeskCraft's layout.
func theirs(out string, r Result) dcresults.Folder {
	app := "multi_app"
	if len(r.Apps) == 1 {
		app = r.Apps[0]
	}
	return dcresults.At(filepath.Join(out, "deskcraft"), r.Agent, cmp.Or(r.Repeat, 1), app, r.Task)
}

func writeTheirs(out string, r Result) error {
	if r.Run == "" {
		return nil
	}
	runs := model.OpenRuns(filepath.Join(out, model.RunsDir))
	run, err := runs.Load(r.Run)
	if err != nil {
		return err
	}
	return theirs(out, r).Write(runs, run, r.Verdict, r.Score)
}
