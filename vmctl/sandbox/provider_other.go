//go:build !linux

package sandbox

import (
	"context"
	"errors"
	"os"

	"deskstudio/vmctl"
)

var errNotLinux = errors.New("the sandbox desktop needs Linux")

func loadHelper(string) (*os.File, error) { return nil, errNotLinux }

// Start fails: there is no sandbox on this system.
func (*Provider) Start(context.Context, vmctl.Spec) (vmctl.Desktop, error) { return nil, errNotLinux }

// Diagnose says that there is no sandbox on this system.
func Diagnose() []vmctl.Finding {
	return []vmctl.Finding{{Name: "sandbox", Detail: errNotLinux.Error(), Fix: "run the studio on Linux"}}
}
