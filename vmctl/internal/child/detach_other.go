//go:build !linux

package child

import "os/exec"

// Nothing here ties a child to its parent, so it stays within reach of the terminal.
func detach(*exec.Cmd) {}

// Gently does nothing on this system.
func Gently(*exec.Cmd) {}
