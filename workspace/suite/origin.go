// Package suite brings in the task suites of DeskCraft, OSWorld and WindowsAgentArena, and writes tasks out for
// DeskCraft's runner. It may import every package but ui and cmd.
package suite

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"deskstudio/evaldsl/translate"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

// OriginFile lies beside an imported task.yaml.
const OriginFile = "origin.json"

const originFormat = 1

// Origin is where an imported task came from. With it, export changes only what has been edited since.
type Origin struct {
	Format int    `json:"format"`
	Name   string `json:"name"` // the JSON file's, without its ending
	// Task is task.yaml as the import wrote it.
	Task string `json:"task"`
	// Setup and Finish say how many steps each entry of config and postconfig became.
	Setup  []int             `json:"setup,omitempty"`
	Finish []int             `json:"finish,omitempty"`
	Assets map[string]Upload `json:"assets,omitempty"` // by their paths in the task
	Gold   []translate.Gold  `json:"gold,omitempty"`
	JSON   json.RawMessage   `json:"json"`
}

// Upload is where an asset came from.
type Upload struct {
	Local string     `json:"local_path"`
	Hash  model.Hash `json:"sha256,omitempty"` // empty if it was missing
}

// ReadOrigin gives nil for a task that was not imported.
func ReadOrigin(taskFiles fs.FS) (*Origin, error) {
	info, err := fs.Stat(taskFiles, OriginFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() > 4*deskcraft.MaxFileSize:
		return nil, fmt.Errorf("%s is not a file of at most %d MiB", OriginFile, 4*deskcraft.MaxFileSize>>20)
	}
	data, err := fs.ReadFile(taskFiles, OriginFile)
	var origin Origin
	if err == nil {
		err = json.Unmarshal(data, &origin)
	}
	if err == nil && origin.Format > originFormat {
		err = model.ErrNewerFormat
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", OriginFile, err)
	}
	return &origin, nil
}
