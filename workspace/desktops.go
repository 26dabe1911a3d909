package workspace

import (
	"fmt"

	"deskstudio/vmctl"
	"deskstudio/vmctl/sandbox"
)

// DefaultDesktop needs no download and no root.
const DefaultDesktop = "sandbox"

// Desktop gives the desktop of that name.
func Desktop(name string) (vmctl.Provider, error) {
	if name != DefaultDesktop {
		return nil, fmt.Errorf("there is no desktop named %q; choose %s", name, DefaultDesktop)
	}
	return sandbox.New(sandbox.Options{}), nil
}
