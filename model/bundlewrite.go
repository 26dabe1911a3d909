package model

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
)

// BundleParts is what a bundle holds beyond the task's own files.
type BundleParts struct {
	Proven bool
	Audit  *AuditSummary
	Extra  map[string][]byte // such as apps/calc.yaml, which TaskPack.Files then gives
}

// bundleEntry is one file to be written.
type bundleEntry struct {
	open       func() (io.ReadCloser, error)
	executable bool
}

// bundlePlan is the files to be written, by name.
type bundlePlan map[string]bundleEntry

// WriteBundle writes the task with the shared functions that it calls, its assets and private files, and any reference run.
// The error is Problems for a task that is unfinished or lacks an asset.
//
// The same task gives the same bytes on any machine and with any version of Go: task.yaml is spelled afresh, entries are
// sorted and carry no time, and nothing is compressed, which also lets a reader seek in them.
func WriteBundle(w io.Writer, pack *TaskPack, parts BundleParts) error {
	assets, problems := pack.assets()
	if problems = append(pack.Source.Locate(pack.Task.Validate()), problems...); len(problems) > 0 {
		return problems
	}
	task, err := (*TaskSource)(nil).Render(pack.Task.selfContained())
	if err != nil {
		return err
	}
	manifest := &Manifest{Format: BundleFormat, ID: pack.Task.ID, Proven: parts.Proven, Audit: parts.Audit, Files: map[string]Hash{}}
	plan := bundlePlan{}
	plan.addBytes(TaskFile, task)
	for _, name := range slices.Sorted(maps.Keys(assets)) {
		if assets[name].IsDir() {
			manifest.Folders = append(manifest.Folders, name)
			continue
		}
		open := func() (io.ReadCloser, error) { return pack.Files.Open(name) }
		plan[name] = bundleEntry{open: open, executable: assets[name].Mode()&0o100 != 0}
	}
	for name, data := range parts.Extra {
		if assets[name] != nil || errors.Join(checkEntryName(name), checkAssetPath(name)) != nil {
			return fmt.Errorf("%q cannot be added to a bundle: the name is taken or not allowed", name)
		}
		plan.addBytes(name, data)
	}
	if err := plan.addReference(pack, manifest); err != nil {
		return err
	}
	return plan.write(w, manifest)
}

func (plan bundlePlan) addBytes(name string, data []byte) {
	plan[name] = bundleEntry{open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
}

// addReference adds the reference run with its targets, and the states that checks read.
func (plan bundlePlan) addReference(pack *TaskPack, manifest *Manifest) error {
	run, err := pack.Reference()
	if errors.Is(err, ErrNoReference) {
		return nil
	}
	if err != nil {
		return err
	}
	manifest.Versions = run.Versions
	judged := []Hash{run.Last()}
	for _, check := range pack.Task.Checks {
		if check.Phase > 0 {
			judged = append(judged, run.PhaseEnd(check.Phase-1))
		}
	}
	for i := range run.Steps {
		step := &run.Steps[i]
		if step.Before, step.After = "", ""; !slices.Contains(judged, step.State) {
			step.State = ""
		}
	}
	// An audit of the bundle has to tell the app's noise from the work.
	if resaved, err := pack.Runs.Load(ResavedRun); err == nil && len(resaved.Steps) == 0 {
		if err := plan.addRun(pack, resaved); err != nil {
			return err
		}
	}
	return plan.addRun(pack, run)
}

func (plan bundlePlan) addRun(pack *TaskPack, run *Run) error {
	data, err := run.encode()
	if err != nil {
		return err
	}
	plan.addBytes(path.Join(RunsDir, run.Name+runSuffix), data)
	content, store := map[Hash]bool{}, pack.Runs.Store()
	if err := pack.Runs.addContent(content, run); err != nil {
		return err
	}
	for h := range content {
		plan[path.Join(RunsDir, store.name(h))] = bundleEntry{open: func() (io.ReadCloser, error) { return store.Open(h) }}
	}
	return nil
}

func (plan bundlePlan) write(w io.Writer, manifest *Manifest) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(plan)) {
		h, err := plan[name].write(archive, name)
		if err != nil {
			return fmt.Errorf("bundling %s: %w", name, err)
		}
		if manifest.Files[name] = h; plan[name].executable {
			manifest.Executable = append(manifest.Executable, name)
		}
	}
	data, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	if len(data) >= maxManifestSize {
		return fmt.Errorf("the task has too many files for a bundle: %d", len(plan))
	}
	plan.addBytes(manifestFile, append(data, '\n'))
	if _, err := plan[manifestFile].write(archive, manifestFile); err != nil {
		return err
	}
	return archive.Close()
}

// write reads the entry twice: an uncompressed entry's header has to give its size, or readers that stream cannot pass it.
func (e bundleEntry) write(archive *zip.Writer, name string) (Hash, error) {
	sum := &checksum{}
	measured, err := e.copyTo(sum)
	if err != nil {
		return "", err
	}
	const utf8Names, version, firstOf1980 = 1 << 11, 20, 1<<5 | 1
	header := &zip.FileHeader{
		Name: name, Method: zip.Store, Flags: utf8Names, CreatorVersion: version, ReaderVersion: version,
		CRC32: sum.crc, CompressedSize64: sum.size, UncompressedSize64: sum.size,
		ModifiedDate: firstOf1980, //nolint:staticcheck // CreateRaw writes this field, and ignores Modified
	}
	header.SetMode(entryMode(e.executable))
	w, err := archive.CreateRaw(header)
	if err != nil {
		return "", err
	}
	written, err := e.copyTo(w)
	if err == nil && written != measured {
		err = errors.New("it changed while it was being read")
	}
	return written, err
}

func (e bundleEntry) copyTo(w io.Writer) (Hash, error) {
	r, err := e.open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	return copyHashed(w, r)
}

func entryMode(executable bool) fs.FileMode {
	if executable {
		return 0o755
	}
	return 0o644
}

// checksum measures what is written to it, as a zip header needs.
type checksum struct {
	crc  uint32
	size uint64
}

func (c *checksum) Write(p []byte) (int, error) {
	c.crc, c.size = crc32.Update(c.crc, crc32.IEEETable, p), c.size+uint64(len(p))
	return len(p), nil
}
