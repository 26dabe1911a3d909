package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/templates"
)

// dropFolder is where dropped files land in the guest.
const dropFolder = "~/Documents"

// Drop makes host files and folders assets of the task, copied to the guest's Documents by its setup.
// The first document of a task that opens nothing yet is also opened. A running desktop gets them at once.
func (d *Desk) Drop(ctx context.Context, hostPaths []string) error {
	if d.currentStage() == nil {
		_, err := d.addFiles(hostPaths)
		return err
	}
	return d.busy(ctx, "adding files", func(ctx context.Context, s *stage.Stage) error {
		steps, err := d.addFiles(hostPaths)
		if err != nil {
			return err
		}
		s.SetTask(d.doc.Task())
		return d.doAccounted(ctx, s, steps...)
	})
}

// addFiles gives the steps that bring the files to a running desktop.
func (d *Desk) addFiles(hostPaths []string) ([]model.SetupStep, error) {
	plan := newSetupPlan(d.doc)
	var copies, opens []model.SetupStep
	for _, hostPath := range hostPaths {
		name := filepath.Base(hostPath)
		step := plan.copyTo(path.Join(dropFolder, name))
		if err := d.storeHostFiles(hostPath, step.From, plan.assets); err != nil {
			return nil, fmt.Errorf("adding %s: %w", hostPath, err)
		}
		copies = append(copies, step)
		if app, ok := templates.AppFor(name); ok && !slices.ContainsFunc(plan.setup, opensWindow) {
			opens = []model.SetupStep{{Kind: model.SetupOpen, Path: step.Path}}
			plan.setup, plan.apps = append(plan.setup, opens...), append(plan.apps, app.ID)
		}
	}
	return append(copies, opens...), plan.commit("Add files")
}

// storeHostFiles stores a file, or the regular files below a folder, as the assets at or below to.
func (d *Desk) storeHostFiles(hostPath, to string, assets map[string]asset) error {
	hostPath, err := filepath.EvalSymlinks(hostPath)
	if err != nil {
		return err
	}
	parent, top := os.DirFS(filepath.Dir(hostPath)), filepath.Base(hostPath)
	before := len(assets)
	err = fs.WalkDir(parent, top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		assets[to+name[len(top):]], err = d.doc.storeFile(parent, name)
		return err
	})
	if err == nil && len(assets) == before {
		return errors.New("it holds no regular file")
	}
	return err
}
