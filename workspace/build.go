package workspace

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// Built is a bundle that has been written.
type Built struct {
	Path   string     `json:"path"`
	Size   int64      `json:"size"`
	Hash   model.Hash `json:"sha256"`
	Proven bool       `json:"proven"` // the evaluator passes a reference run
}

// Build writes the task's bundle into outDir, once its evaluator is shown to work.
// A refusal is a model.Problems, and leaves an earlier bundle as it was.
func Build(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider, outDir string) (Built, error) {
	profiles, err := profilesOf(pack)
	if err != nil {
		return Built{}, err
	}
	proven, err := prove(ctx, pack, provider)
	if err != nil {
		return Built{}, err
	}
	if err := os.MkdirAll(outDir, 0o755); err != nil {
		return Built{}, err
	}
	draft, err := os.CreateTemp(outDir, ".draft-")
	if err != nil {
		return Built{}, err
	}
	defer os.Remove(draft.Name())

	digest := sha256.New()
	out := bufio.NewWriter(io.MultiWriter(draft, digest))
	if err := model.WriteBundle(out, pack, model.BundleParts{Proven: proven, Extra: profiles}); err != nil {
		draft.Close()
		return Built{}, err
	}
	err = out.Flush()
	size, seekErr := draft.Seek(0, io.SeekCurrent)
	if err := errors.Join(err, seekErr, draft.Chmod(0o644), draft.Sync(), draft.Close()); err != nil {
		return Built{}, err
	}
	built := Built{
		Path: filepath.Join(outDir, pack.Task.ID+model.BundleSuffix), Size: size,
		Hash: model.Hash(hex.EncodeToString(digest.Sum(nil))), Proven: proven,
	}
	return built, os.Rename(draft.Name(), built.Path)
}

// profilesOf gives the app profiles that the task uses, by their paths in a bundle.
func profilesOf(pack *model.TaskPack) (map[string][]byte, error) {
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return nil, err
	}
	profiles := map[string][]byte{}
	var problems model.Problems
	for _, name := range pack.Task.Apps {
		if app, ok := catalog.Find(name); ok {
			profiles[app.File()] = app.Source()
		} else {
			problems = append(problems, model.Problem{Field: "apps", Message: fmt.Sprintf("there is no app profile named %q", name)})
		}
	}
	for _, step := range pack.Task.Setup {
		app, ok := catalog.Find(step.App)
		if !ok && step.Kind == model.SetupOpen {
			app, ok = catalog.For(step.Path)
		}
		if ok {
			profiles[app.File()] = app.Source()
		}
	}
	return profiles, pack.Source.Locate(problems).Err()
}
