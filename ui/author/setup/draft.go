package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// draft is a step as the text of its form. It keeps what was typed for one kind while another is looked at.
type draft struct {
	model.SetupStep
	urls, timeout string
}

// field is one entry of a kind's form.
type field struct {
	label, example string
	value          func(*draft) *string
	rows           int // of a text area, whose text is kept as typed; zero for one line
	optional       bool
	choices        func(*model.TaskPack) []string
}

func draftOf(step model.SetupStep) *draft {
	d := &draft{SetupStep: step, urls: strings.Join(step.URLs, "\n")}
	if step.Timeout > 0 {
		d.timeout = step.Timeout.String()
	}
	return d
}

// step is the draft with only the fields of its kind.
func (d *draft) step() (model.SetupStep, error) {
	kept := draft{SetupStep: model.SetupStep{Kind: d.Kind}}
	var faults []error
	for _, f := range kindOf(d.Kind).fields {
		text := *f.value(d)
		if strings.TrimSpace(text) == "" && !f.optional {
			faults = append(faults, fmt.Errorf("“%s” is empty", f.label))
		}
		if f.rows == 0 {
			text = strings.TrimSpace(text)
		}
		*f.value(&kept) = text
	}
	for line := range strings.Lines(kept.urls) {
		if url := strings.TrimSpace(line); url != "" {
			kept.URLs = append(kept.URLs, url)
		}
	}
	if kept.Keys != "" {
		_, err := vmctl.ParseKeys(kept.Keys)
		faults = append(faults, err)
	}
	if limit := strings.TrimSpace(d.timeout); limit != "" {
		if kept.Timeout, _ = time.ParseDuration(limit); kept.Timeout <= 0 {
			faults = append(faults, fmt.Errorf("the time limit %q is not a time such as 90s or 2m", limit))
		}
	}
	return kept.SetupStep, errors.Join(faults...)
}

const mostChoices = 20

func assetPaths(pack *model.TaskPack) (paths []string) {
	_ = fs.WalkDir(pack.Files, model.AssetsDir, func(name string, _ fs.DirEntry, _ error) error {
		if name != model.AssetsDir {
			paths = append(paths, name)
		}
		if len(paths) == mostChoices {
			return fs.SkipAll
		}
		return nil
	})
	return paths
}

func knownPaths(pack *model.TaskPack) (paths []string) {
	for _, step := range pack.Task.Setup {
		if step.Path != "" && !slices.Contains(paths, step.Path) && len(paths) < mostChoices {
			paths = append(paths, step.Path)
		}
	}
	return paths
}

func appIDs(*model.TaskPack) (ids []string) {
	for _, app := range templates.Apps() {
		ids = append(ids, app.ID)
	}
	return ids
}
