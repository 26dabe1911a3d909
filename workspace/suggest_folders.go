package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// ErrNoChange means that the reference ends as it starts, so that there is nothing to check.
var ErrNoChange = errors.New("nothing differs between the start and the end, but for what saving alone changes")

// Folders is a task that was done outside the studio. Each folder stands for the guest's /.
type Folders struct {
	Before, After string
	Resaved       string // may be empty
	Instruction   string
}

// DraftTask writes a whole task into dir: its setup and assets, the states as its runs, and the drafted checks.
func DraftTask(ctx context.Context, from Folders, provider vmctl.Provider, dir string) (analysis *suggest.Analysis, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	task := &model.Task{
		Format: model.TaskFormat, ID: idFor(filepath.Base(dir)),
		Phases: []model.Phase{{Say: cmp.Or(strings.TrimSpace(from.Instruction), suggest.NoInstruction), Until: model.Trigger{Kind: model.AgentDone}}},
	}
	if err := model.CheckName(task.ID); err != nil {
		return nil, err
	}
	err = createFolder(dir, func(draft string) error {
		runs := model.OpenRuns(filepath.Join(draft, model.RunsDir))
		if err := os.MkdirAll(draft, 0o755); err != nil {
			return err
		}
		states, err := storeFolders(runs, from)
		if err != nil {
			return err
		}
		in := suggest.Input{Start: states[0], End: states[1], Instruction: suggest.Instruction(task), Prober: stage.NewProber(provider)}
		if len(states) > 2 {
			in.Resaved = states[2]
		}
		if analysis, err = suggest.Analyse(ctx, in); err != nil {
			return err
		}
		if len(analysis.Drafted()) == 0 {
			return ErrNoChange
		}
		if err := errors.Join(accept(task, analysis.Drafted()), planSetup(task, draft, states[0], analysis)); err != nil {
			return err
		}
		text, err := (*model.TaskSource)(nil).Render(task)
		if err != nil {
			return err
		}
		return errors.Join(model.WriteFileAtomic(filepath.Join(draft, model.TaskFile), text), saveRuns(draft, runs, states))
	})
	return analysis, err
}

// storeFolders keeps the start, the end and any resaved state. Cookies and saved logins are left out.
func storeFolders(runs *model.Runs, from Folders) (states []*model.Snapshot, err error) {
	extent := model.Extent{Roots: []string{"/"}, Never: stage.Secrets()}
	for _, dir := range []string{from.Before, from.After, from.Resaved} {
		if dir == "" {
			continue
		}
		state, err := storeFolder(runs.Store(), dir, extent)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return states, nil
}

func storeFolder(store *model.Store, dir string, extent model.Extent) (*model.Snapshot, error) {
	folder, err := model.OpenFolderState(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.Entries("/")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	entries = slices.DeleteFunc(entries, func(e model.Entry) bool { return !extent.Covers(e.Path) })
	for _, e := range entries {
		if e.Kind != model.KindFile || e.Hash == "" || store.Has(e.Hash) {
			continue
		}
		content, err := folder.Open(e.Path)
		if err == nil {
			_, err = store.Put(content)
			content.Close()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
	}
	return model.NewSnapshot(store, folder.Desktop(), extent, entries), nil
}

func saveRuns(dir string, runs *model.Runs, states []*model.Snapshot) error {
	pack, err := model.OpenTask(dir)
	if err != nil {
		return err
	}
	basis, err := stage.Basis(pack)
	if err != nil {
		return err
	}
	hashes := make([]model.Hash, len(states))
	for i, state := range states {
		if hashes[i], err = state.Save(); err != nil {
			return err
		}
	}
	all := []model.Run{
		{Name: model.ReferenceRun, Expect: model.VerdictPass, Note: "Made from folders, so it has no steps to replay."},
		{Name: model.ResavedRun, Expect: model.VerdictFail, Note: "The starting files, opened and saved with no edit."},
	}
	for i, run := range all[:len(states)-1] {
		run.Format, run.Screen, run.Desktop, run.Basis, run.Start, run.End = model.RunFormat, model.DefaultScreen, states[0].Kind, basis, hashes[0], hashes[i+1]
		if err := runs.Save(&run); err != nil {
			return err
		}
	}
	return nil
}

// planSetup makes assets of the starting files, and opens the documents that the reference edits.
func planSetup(task *model.Task, dir string, start *model.Snapshot, analysis *suggest.Analysis) error {
	var tops []string // the files and folders directly in the home, and the files outside it
	for _, e := range start.Files {
		inHome := strings.HasPrefix(e.Path, model.Home+"/")
		if evaldsl.Leftover(e.Path) || !inHome && e.Kind != model.KindFile {
			continue
		}
		if err := writeAsset(dir, start, e); err != nil {
			return err
		}
		switch {
		case e.Kind == model.KindLink:
			quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
			task.Setup = append(task.Setup, model.SetupStep{Kind: model.SetupRun, Command: "ln -s -- " + quoted(e.Link) + " " + quoted(e.Path)})
		case e.Kind != model.KindSpecial && (!inHome || path.Dir(e.Path) == model.Home):
			tops = append(tops, e.Path)
		}
		if !inHome {
			task.Capture = append(task.Capture, e.Path)
		}
	}
	for _, top := range slices.Backward(tops) {
		task.Setup = slices.Insert(task.Setup, 0, model.SetupStep{Kind: model.SetupCopy, From: assetFor(top), Path: model.ShortPath(top)})
	}
	for _, d := range analysis.Documents {
		_, err := start.Stat(d.Source.Arg)
		if app, ok := templates.AppFor(d.Source.Arg); ok && err == nil && !strings.Contains(d.Source.Arg, "/.") {
			task.Setup = append(task.Setup, model.SetupStep{Kind: model.SetupOpen, Path: d.Source.Arg})
			if !slices.Contains(task.Apps, app.ID) {
				task.Apps = append(task.Apps, app.ID)
			}
		}
	}
	return nil
}

func assetFor(guestPath string) string {
	if below, ok := strings.CutPrefix(guestPath, model.Home+"/"); ok {
		return path.Join(model.AssetsDir, "home", below)
	}
	return path.Join(model.AssetsDir, "root", guestPath)
}

func writeAsset(dir string, state model.State, e model.Entry) error {
	target := filepath.Join(dir, filepath.FromSlash(assetFor(e.Path)))
	if e.Kind == model.KindDir {
		return os.MkdirAll(target, 0o755)
	} else if e.Kind != model.KindFile {
		return nil
	}
	content, err := state.Open(e.Path)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644|e.Mode&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close())
}
