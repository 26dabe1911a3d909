package workspace

import (
	"path"
	"slices"
	"strings"

	"deskstudio/model"
)

// setupPlan gathers changes to a task's setup and assets, to be made as one edit.
type setupPlan struct {
	doc     *Document
	setup   []model.SetupStep
	apps    []string // that the task now needs
	assets  map[string]asset
	planned map[string]bool
}

func newSetupPlan(doc *Document) *setupPlan {
	return &setupPlan{doc: doc, setup: doc.Task().Setup, assets: map[string]asset{}, planned: map[string]bool{}}
}

func (p *setupPlan) commit(label string) error {
	return p.doc.editAssets(label, p.assets, func(task *model.Task) {
		task.Setup = p.setup
		for _, app := range p.apps {
			if !slices.Contains(task.Apps, app) {
				task.Apps = append(task.Apps, app)
			}
		}
	})
}

func opensWindow(step model.SetupStep) bool {
	return step.Kind == model.SetupOpen || step.Kind == model.SetupLaunch || step.Kind == model.SetupTabs
}

// mayTouch reports whether the step could write or delete the guest path.
func mayTouch(step model.SetupStep, guestPath string) bool {
	switch step.Kind {
	case model.SetupRun:
		return true
	case model.SetupCopy, model.SetupWrite, model.SetupRemove, model.SetupSave:
		return within(guestPath, step.Path) || within(step.Path, guestPath)
	default:
		return false
	}
}

// within reports whether one guest path is another, or below it.
func within(guestPath, top string) bool {
	return strings.HasPrefix(model.GuestPath(guestPath)+"/", model.GuestPath(top)+"/")
}

// lastTouch is the index of the last step that could write or delete the guest path, or -1.
func (p *setupPlan) lastTouch(guestPath string) int {
	for i, step := range slices.Backward(p.setup) {
		if mayTouch(step, guestPath) {
			return i
		}
	}
	return -1
}

// add puts a step that makes guestPath before the windows open, yet after all that could undo it.
func (p *setupPlan) add(step model.SetupStep, guestPath string) {
	at := slices.IndexFunc(p.setup, opensWindow)
	if at < 0 {
		at = len(p.setup)
	}
	at = max(at, p.lastTouch(guestPath)+1)
	p.setup = slices.Insert(p.setup, at, step)
	// A document is opened only once it is as it should be.
	for i := at - 1; i >= 0; i-- {
		if open := p.setup[i]; open.Kind == model.SetupOpen && within(open.Path, guestPath) {
			p.setup = slices.Insert(slices.Delete(p.setup, i, i+1), at, open)
		}
	}
}

// source is the asset that the setup's last word on guestPath copies there, if that is a copy and
// no other step uses the asset.
func (p *setupPlan) source(guestPath string) (string, bool) {
	i := p.lastTouch(guestPath)
	if i < 0 || p.setup[i].Kind != model.SetupCopy || !within(guestPath, p.setup[i].Path) {
		return "", false
	}
	from := p.setup[i].From + strings.TrimPrefix(model.GuestPath(guestPath), model.GuestPath(p.setup[i].Path))
	for j, other := range p.setup {
		if j != i && other.Kind == model.SetupCopy && strings.HasPrefix(from+"/", other.From+"/") {
			return "", false
		}
	}
	return path.Clean(from), true
}

// copyTo sees to it that the setup copies an asset to guestPath. The caller gives that asset its content.
func (p *setupPlan) copyTo(guestPath string) model.SetupStep {
	step := model.SetupStep{Kind: model.SetupCopy, Path: model.ShortPath(model.GuestPath(guestPath))}
	var known bool
	if step.From, known = p.source(guestPath); !known {
		step.From = p.doc.freeAsset(path.Base(guestPath), p.planned)
		p.add(step, guestPath)
	}
	return step
}
