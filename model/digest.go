package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
)

// Digest is the hash of what a reviewer approves: what the task says, with the workspace's functions; the bytes of its
// assets and private files; and its runs with their marks and states. The YAML's comments, layout and line ends, and the
// screenshots, are no part of it.
func (p *TaskPack) Digest() (Hash, error) {
	task, err := (*TaskSource)(nil).Render(p.Task.selfContained())
	if err != nil {
		return "", err
	}
	assets, problems := p.assets()
	if len(problems) > 0 {
		return "", problems
	}
	sum := sha256.New()
	fmt.Fprintln(sum, "task", HashOf(task))
	for _, name := range slices.Sorted(maps.Keys(assets)) {
		if assets[name].IsDir() {
			fmt.Fprintf(sum, "folder %q\n", name)
			continue
		}
		content, err := bundleEntry{open: func() (io.ReadCloser, error) { return p.Files.Open(name) }}.copyTo(io.Discard)
		if err != nil {
			return "", fmt.Errorf("the asset %s: %w", name, err)
		}
		fmt.Fprintf(sum, "file %q %s %t\n", name, content, assets[name].Mode()&0o100 != 0)
	}
	names, err := p.Runs.Names()
	if err != nil {
		return "", err
	}
	for _, name := range names {
		run, err := p.Runs.Load(name)
		if err != nil {
			return "", err
		}
		for i := range run.Steps {
			run.Steps[i].Before, run.Steps[i].After = "", ""
		}
		data, err := run.encode()
		if err != nil {
			return "", runError(name, err)
		}
		fmt.Fprintf(sum, "run %q %s\n", name, HashOf(data))
	}
	return Hash(hex.EncodeToString(sum.Sum(nil))), nil
}
