package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"deskstudio/model"
)

// AddPrivate copies files and folders of the host into the task, for judging alone, as one undo step.
// Each is to go into the guest's home under its own name.
func (d *Document) AddPrivate(hostPaths []string) error {
	files, planned := map[string]asset{}, map[string]bool{}
	var added []model.PrivateFile
	for _, host := range hostPaths {
		base, from := filepath.Base(host), os.DirFS(filepath.Dir(host))
		own := d.freeIn(model.PrivateDir, base, planned)
		had := len(files)
		err := fs.WalkDir(from, base, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			files[path.Join(own, strings.TrimPrefix(name, base))], err = d.storeFile(from, name)
			return err
		})
		if err != nil {
			return fmt.Errorf("adding %s: %w", host, err)
		}
		if len(files) == had {
			return fmt.Errorf("%s holds no files", host)
		}
		added = append(added, model.PrivateFile{From: own, Path: "~/" + base})
	}
	return d.editAssets("Add private files", files, func(t *model.Task) { t.Private = append(t.Private, added...) })
}
