//go:build headless

package main

import (
	"errors"

	"deskstudio/vmctl"
)

const headless = true

func openWindow(string, string, vmctl.Provider) error {
	return errors.New("this build has no window; give a command (see --help), or use the full build")
}
