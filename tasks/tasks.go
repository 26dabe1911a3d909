// Package tasks is the shipped task library, embedded in the program. It imports none of ours.
package tasks

import (
	"embed"
	"os"
	"path/filepath"
)

//go:embed all:*
var files embed.FS

// CopyTo writes the library into a new folder.
func CopyTo(dir string) error {
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	return os.Remove(filepath.Join(dir, "tasks.go"))
}
