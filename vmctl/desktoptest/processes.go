package desktoptest

import (
	"os"
	"path/filepath"
	"strings"
)

// Descendants lists the host's processes below one, which may be "self", as their folders in /proc.
func Descendants(pid string) []string {
	var all []string
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			all = append(append(all, "/proc/"+child), Descendants(child)...)
		}
	}
	return all
}

// Alive reports whether the process with that folder in /proc still runs.
func Alive(process string) bool {
	status, err := os.ReadFile(process + "/status")
	return err == nil && !strings.Contains(string(status), "State:\tZ")
}
