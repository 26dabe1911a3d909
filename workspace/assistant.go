package workspace

import (
	"deskstudio/evaldsl"
	"deskstudio/evaldsl/assist"
	"deskstudio/runner"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Evidence is what checks read about one of the task's runs, or about its start for StartColumn.
func (d *Document) Evidence(name string, provider vmctl.Provider) (evaldsl.Evidence, error) {
	shown := name
	if names := d.RunNames(); name == StartColumn && len(names) > 0 {
		shown = names[0]
	}
	run, err := d.Run(shown)
	if err != nil {
		return evaldsl.Evidence{}, err
	}
	pack := d.Pack()
	evidence, err := runner.RunEvidence(pack, pack.Runs, run, stage.NewProber(provider))
	if name == StartColumn {
		evidence.State = evidence.Before
	}
	return evidence, err
}

// Assistant completes and explains expressions from the task and its reference run, or else its first.
func (d *Document) Assistant() *assist.Assistant {
	first := append(d.RunNames(), "")[0]
	evidence, _ := d.Evidence(first, nil) // without a run there are still the types
	return assist.New(d.Task(), evidence)
}

// RunsSaved reports whether the disk has every edit to the runs and the assets.
func (d *Document) RunsSaved() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return !d.writingRuns.Load() && len(d.unsaved.runs)+len(d.unsaved.assets) == 0
}
