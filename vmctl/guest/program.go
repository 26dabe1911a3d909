package guest

import (
	"os"
	"path/filepath"
)

// Program is the path of the helper: studio-headless beside the running program, or else the running program.
func Program() string {
	if self, err := os.Executable(); err == nil {
		headless := filepath.Join(filepath.Dir(self), "studio-headless")
		if _, err := os.Stat(headless); err == nil {
			return headless
		}
	}
	return "/proc/self/exe"
}
