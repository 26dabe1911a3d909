package workspace

import (
	"os/exec"
	"slices"
	"strings"

	"deskstudio/templates"
	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/sandbox"
)

// Diagnose says what this machine can run, and how to get the rest.
func Diagnose() []vmctl.Finding {
	findings := sandbox.Diagnose()
	for _, app := range templates.Apps() {
		finding := vmctl.Finding{Name: app.Name, OK: true, Optional: true, Detail: "installed"}
		missing := slices.DeleteFunc(slices.Clone(app.Programs), func(program string) bool {
			_, err := exec.LookPath(program)
			return err == nil
		})
		if len(missing) > 0 {
			finding.OK, finding.Detail = false, "not found: "+strings.Join(missing, ", ")
			finding.Fix = "sudo apt-get install " + strings.Join(app.Packages, " ")
		}
		findings = append(findings, finding)
	}
	return append(findings, qemu.Diagnose()...)
}
