package workspace

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"deskstudio/model"
)

// AddAsset writes a file of the task, by its slash path, and changes the task with it as one undo step.
// Nothing is written unless accept has no objection to the content's hash.
func (d *Document) AddAsset(label, name string, content io.Reader, accept func(model.Hash) error, change func(*model.Task, model.Hash)) error {
	hash, err := d.store.Store().Put(content)
	if err == nil {
		err = accept(hash)
	}
	if err != nil {
		return err
	}
	return d.editAssets(label, map[string]asset{name: newAsset(hash, 0)}, func(task *model.Task) { change(task, hash) })
}

// editAssets changes the task and some of its files as one undo step. Their content is in the task's store.
func (d *Document) editAssets(label string, assets map[string]asset, change func(*model.Task)) error {
	if err := d.Flush(); err != nil {
		return err
	}
	// What is about to be replaced is stored first, so that undo can bring it back.
	old := make(map[string]asset, len(assets))
	for name := range assets {
		version, err := d.storeFile(d.root.FS(), name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		old[name] = version
	}
	err := d.edit(label, func() (revision, error) {
		d.assets = overlay(d.assets, old)
		next, err := d.taskRevision(change)
		next.assets = assets
		return next, err
	})
	return errors.Join(err, d.Flush())
}

func (d *Document) storeFile(from fs.FS, name string) (asset, error) {
	file, err := from.Open(name)
	if err != nil {
		return asset{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return asset{}, err
	}
	hash, err := d.store.Store().Put(file)
	return newAsset(hash, info.Mode()), err
}

// newAsset keeps of a mode what git keeps: whether the file is executable.
func newAsset(hash model.Hash, mode fs.FileMode) asset {
	if mode&0o100 != 0 {
		return asset{hash: hash, mode: 0o755}
	}
	return asset{hash: hash, mode: 0o644}
}

// freeAsset is a path under assets/ for a file or folder of this name, which neither the disk nor planned has.
func (d *Document) freeAsset(name string, planned map[string]bool) string {
	return d.freeIn(model.AssetsDir, name, planned)
}

func (d *Document) freeIn(dir, name string, planned map[string]bool) string {
	ext := path.Ext(name)
	free := freeName(path.Join(dir, strings.TrimSuffix(name, ext)), ext, func(candidate string) bool {
		_, err := d.root.Lstat(candidate)
		return err == nil || planned[strings.ToLower(candidate)]
	})
	planned[strings.ToLower(free)] = true // a checkout on macOS or Windows does not tell case apart
	return free
}

func (d *Document) writeAssets(assets map[string]asset) error {
	var err error
	for name, version := range assets {
		if version == (asset{}) {
			err = errors.Join(err, d.removeAsset(name))
		} else {
			err = errors.Join(err, d.writeAsset(name, version))
		}
	}
	return err
}

func (d *Document) writeAsset(name string, version asset) error {
	content, err := d.store.Store().Open(version.hash)
	if err != nil {
		return err
	}
	defer content.Close()
	if err := d.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	const draft = ".asset-draft"
	file, err := d.root.Create(draft)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Chmod(version.mode), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, d.root.Remove(draft))
	}
	return d.root.Rename(draft, name)
}

// removeAsset also removes the folders that it leaves empty.
func (d *Document) removeAsset(name string) error {
	if err := d.root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(name); dir != "." && d.root.Remove(dir) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
