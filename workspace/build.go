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
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// Built is a bundle that has been written.
type Built struct {
	Path   string              `json:"path"`
	Size   int64               `json:"size"`
	Hash   model.Hash          `json:"sha256"`
	Proven bool                `json:"proven"`          // the evaluator passes a reference run
	Audit  *model.AuditSummary `json:"audit,omitempty"` // nil where it is unproven
}

// Build writes the task's bundle into outDir, once its evaluator is shown to work.
// A refusal is a model.Problems, and leaves an earlier bundle as it was.
func Build(ctx context.Context, pack *model.TaskPack, provider vmctl.Provider, outDir string) (Built, error) {
	profiles, err := stage.Profiles(pack)
	if err != nil {
		return Built{}, err
	}
	proven, err := prove(ctx, pack, provider)
	if err != nil {
		return Built{}, err
	}
	parts := model.BundleParts{Proven: proven, Extra: profiles}
	if proven {
		report, err := Audit(ctx, pack, provider)
		if err != nil {
			return Built{}, fmt.Errorf("auditing the checks: %w", err)
		}
		parts.Audit = report.Summary()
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
	if err := model.WriteBundle(out, pack, parts); err != nil {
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
		Hash: model.Hash(hex.EncodeToString(digest.Sum(nil))), Proven: proven, Audit: parts.Audit,
	}
	return built, os.Rename(draft.Name(), built.Path)
}
