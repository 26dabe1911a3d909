package model

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// TaskFiles gives the files of a task's folder. A link is followed only while it stays in the folder and leads neither into
// the runs nor to task.yaml, which an agent must not be given. Pipes and devices are never opened.
func TaskFiles(dir string) fs.FS { return taskFiles{folder{root: dir}} }

type taskFiles struct{ folder }

func (f taskFiles) Open(name string) (fs.File, error) {
	if err := f.checkLinks(name); err != nil {
		return nil, err
	}
	return f.folder.Open(name)
}

func (f taskFiles) Stat(name string) (fs.FileInfo, error) {
	if err := f.checkLinks(name); err != nil {
		return nil, err
	}
	return f.folder.Stat(name)
}

// checkLinks refuses a name that its links turn into one that no step could copy from. The folder refuses those that leave it.
func (f taskFiles) checkLinks(name string) error {
	lstat := func(name string) (Entry, error) {
		info, err := f.Lstat(name[1:])
		if err != nil || info.Mode().Type() != fs.ModeSymlink {
			return Entry{Path: name, Kind: KindDir}, err
		}
		target, err := f.ReadLink(name[1:])
		return Entry{Path: name, Kind: KindLink, Link: target}, err
	}
	found, err := resolve(lstat, "/"+name, true)
	if reached := path.Clean("." + found.Path); err == nil && reached != name && checkAssetPath(reached) != nil {
		return fmt.Errorf("%s is a link to %s, which the agent must not be given", name, reached)
	}
	return nil
}

// Limits on the files that a task's steps copy.
const (
	maxAssets     = 100_000
	maxAssetDepth = 64
)

// assetSet is files and folders of a task, by name, with links followed.
type assetSet map[string]fs.FileInfo

// add takes in name and all below it.
func (set assetSet) add(files fs.FS, name string) error {
	if _, ok := set[name]; ok {
		return nil
	}
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the asset %s is missing", name)
	case err != nil:
		return fmt.Errorf("the asset %s cannot be used: %w", name, err)
	case checkEntryName(name) != nil:
		return fmt.Errorf("the asset %q cannot be used: %w", name, checkEntryName(name))
	case len(set) >= maxAssets || strings.Count(name, "/") > maxAssetDepth:
		return fmt.Errorf("at %s the assets pass the limit of %d files or %d folders deep", name, maxAssets, maxAssetDepth)
	case !info.IsDir() && !info.Mode().IsRegular():
		return fmt.Errorf("the asset %s %w", name, ErrNotRegular)
	case info.Size() > MaxFileSize:
		return fmt.Errorf("the asset %s is larger than %d GiB", name, MaxFileSize>>30)
	}
	if set[name] = info; !info.IsDir() {
		return nil
	}
	children, err := fs.ReadDir(files, name)
	if err != nil {
		return fmt.Errorf("the asset %s cannot be used: %w", name, err)
	}
	for _, child := range children {
		if err := set.add(files, path.Join(name, child.Name())); err != nil {
			return err
		}
	}
	return nil
}

// assets gathers what the steps copy and the private files, with a problem for each step whose asset cannot be used.
func (p *TaskPack) assets() (assetSet, Problems) {
	set := assetSet{}
	var problems Problems
	for field, step := range p.Task.Steps() {
		if step.Kind == SetupCopy && checkAssetPath(step.From) == nil {
			err := set.add(p.Files, path.Clean(step.From))
			problems.addIf(err != nil, field+".copy.from", "%v", err)
		}
	}
	return set, p.Source.Locate(append(problems, p.privateProblems(set)...))
}

// CheckAssets reports each copy step whose asset is missing or cannot be used.
func (p *TaskPack) CheckAssets() Problems {
	_, problems := p.assets()
	return problems
}
