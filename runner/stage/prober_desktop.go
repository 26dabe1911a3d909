package stage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/devtools"
)

// ask takes a reading that only the running desktop can give.
func (p *prober) ask(ctx context.Context, key model.ReadingKey) (model.Reading, error) {
	if key.Kind == model.ReadingLive {
		return p.guest.Run(ctx, vmctl.Command{Line: key.Arg})
	}
	answer, err := p.describe(ctx, key)
	if errors.As(err, new(devtools.Unavailable)) { // which the agent can have caused
		return model.Reading{Code: 1, Stderr: []byte(err.Error())}, nil
	} else if err != nil {
		return model.Reading{}, err
	}
	data, err := json.Marshal(answer)
	return model.Reading{Stdout: data}, err
}

func (p *prober) describe(ctx context.Context, key model.ReadingKey) (any, error) {
	switch key.Kind {
	case model.ReadingWindows:
		windows, err := p.guest.Windows(ctx)
		for i := range windows {
			windows[i].ID, windows[i].PID = 0, 0 // they would make equal states differ
		}
		return windows, err
	case model.ReadingProcesses:
		processes, err := p.guest.Processes(ctx)
		lines := make([][]string, len(processes))
		for i, process := range processes {
			lines[i] = process.Args
		}
		return lines, err
	case model.ReadingControls:
		return p.guest.VisibleControls(ctx)
	case model.ReadingTabs, model.ReadingPage:
		browser, err := devtools.Find(ctx, p.guest)
		if err != nil {
			return nil, err
		}
		if key.Kind == model.ReadingTabs {
			return browser.Tabs(ctx)
		}
		return browser.Page(ctx, key.Arg)
	}
	return nil, fmt.Errorf("there is no reading of the kind %q", key.Kind)
}
