//go:build !headless

package main

import (
	_ "deskstudio/cmd/studio/locale"
	"deskstudio/runner"
	"deskstudio/runner/agents"
	"deskstudio/ui"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

const headless = false

func openWindow(path, desktop string, provider vmctl.Provider) error {
	w, task, err := workspace.OpenAt(path)
	if err != nil {
		return err
	}
	return ui.Run(ui.Options{Workspace: w, Task: task, Provider: provider, Desktop: desktop, Players: players})
}

func players(agent, protocol, user string) (runner.Agent, runner.Conduct, error) {
	return agents.Spec{Agent: agent, Protocol: protocol, User: user}.Resolve()
}
