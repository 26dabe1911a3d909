package osworld

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/semaphore"

	"deskstudio/model"
)

// helper is the studio's own guest helper, which serves a Linux guest's screen. It is put there on first use.
type helper struct {
	source string
	turn   *semaphore.Weighted
	path   string // in the guest, once it is there
}

// sharedFolder holds what outlasts a connection to a Linux guest.
func (m machine) sharedFolder() string { return path.Dir(m.Folder) + "/" }

func (g *Guest) installHelper(ctx context.Context) (string, error) {
	h := &g.helper
	if h.turn.Acquire(ctx, 1) != nil {
		return "", context.Cause(ctx)
	}
	defer h.turn.Release(1)
	if h.path != "" {
		return h.path, nil
	}
	program, err := readHelper(h.source, g.machine.Machine)
	if err != nil {
		return "", err
	}
	installed, there := g.machine.sharedFolder()+"helper-"+string(model.HashOf(program)[:16]), false
	if err := g.ask(ctx, "files.exists", args{"path": installed}, &there); err != nil {
		return "", err
	}
	if !there {
		if err := g.put(ctx, installed, 0o700, bytes.NewReader(program)); err != nil {
			return "", fmt.Errorf("putting the studio's helper into the guest: %w", err)
		}
	}
	h.path = installed
	return installed, nil
}

func readHelper(source, processor string) ([]byte, error) {
	if source != "" {
		return os.ReadFile(source)
	}
	arch, known := map[string]string{"x86_64": "amd64", "aarch64": "arm64"}[processor]
	if !known {
		return nil, fmt.Errorf("the studio has no helper for a guest whose processor is %q", clip(processor))
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	crossBuilt := "studio-headless-linux-" + arch
	candidates := []string{crossBuilt}
	if runtime.GOOS == "linux" && runtime.GOARCH == arch {
		candidates = append(candidates, "studio-headless", filepath.Base(self))
	}
	for _, name := range candidates {
		if program, err := os.ReadFile(filepath.Join(filepath.Dir(self), name)); err == nil {
			return program, nil
		}
	}
	return nil, fmt.Errorf("a Linux guest's windows and typing need %s beside the studio: "+
		"CGO_ENABLED=0 GOOS=linux GOARCH=%s go build -tags headless -o bin/%[1]s ./cmd/studio", crossBuilt, arch)
}
