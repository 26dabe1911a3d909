package model

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// A bundle that another tool has packed again may be compressed. It may then unpack to maxExpansion times its size,
// plus expansionAllowance.
const (
	maxExpansion       = 20
	expansionAllowance = 256 << 20
)

func openBundle(path string, info fs.FileInfo) (*TaskPack, error) {
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s %w", path, ErrNotRegular)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("opening the bundle: %w", err)
	}
	pack, err := readBundle(path, file, info.Size())
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	pack.closer = file
	return pack, nil
}

// readBundle checks every entry, and gives a pack that reads them where they lie.
func readBundle(path string, r io.ReaderAt, size int64) (*TaskPack, error) {
	files, manifest, err := verifyBundle(r, size)
	if errors.Is(err, ErrNewerFormat) {
		return nil, fmt.Errorf("the bundle %s: %w", path, err)
	}
	if err != nil {
		return nil, fmt.Errorf("the bundle %s %w: %w", path, ErrDamaged, err)
	}
	runs, err := fs.Sub(files, RunsDir)
	if err != nil {
		return nil, err
	}
	pack := &TaskPack{Path: path, Files: files, Runs: newRuns(runs, nil), Manifest: manifest}
	if err := pack.readTask(files); err != nil {
		return nil, err
	}
	if pack.Task.ID != manifest.ID {
		return nil, fmt.Errorf("the bundle %s %w: its manifest is of %q, and its task is %q", path, ErrDamaged, manifest.ID, pack.Task.ID)
	}
	return pack, nil
}

func verifyBundle(r io.ReaderAt, size int64) (bundleFS, *Manifest, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, nil, fmt.Errorf("it is cut short, or is not a bundle: %w", err)
	}
	entries, err := listEntries(archive, uint64(size))
	if err != nil {
		return nil, nil, err
	}
	manifest, err := readManifest(entries[manifestFile])
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", manifestFile, err)
	}
	delete(entries, manifestFile)
	for _, name := range slices.Sorted(maps.Keys(manifest.Files)) {
		if entries[name] == nil {
			return nil, nil, fmt.Errorf("the entry %q is missing", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if err := verifyEntry(entries[name], manifest.Files[name]); err != nil {
			return nil, nil, fmt.Errorf("the entry %q: %w", name, err)
		}
	}
	files, err := newBundleFS(r, entries, manifest)
	return files, manifest, err
}

// listEntries gives the archive's files by name, having looked at their headers alone.
func listEntries(archive *zip.Reader, size uint64) (map[string]*zip.File, error) {
	entries := make(map[string]*zip.File, len(archive.File))
	var packed, unpacked uint64
	for _, file := range archive.File {
		name, isFolder := strings.CutSuffix(file.Name, "/")
		packed, unpacked = packed+min(file.CompressedSize64, size+1), unpacked+file.UncompressedSize64
		err := checkEntryName(name)
		switch {
		case err != nil:
		case isFolder && file.Mode().Type() == fs.ModeDir:
			continue
		case !file.Mode().IsRegular():
			err = errors.New("it is a link or a device, not a file")
		case entries[name] != nil:
			err = errors.New("it is there twice")
		case packed > size:
			err = errors.New("it overlaps another, or runs past the end")
		case file.UncompressedSize64 > MaxFileSize || unpacked > maxExpansion*size+expansionAllowance:
			err = fmt.Errorf("it unpacks to %d bytes, which is past the limit", file.UncompressedSize64)
		}
		if err != nil {
			return nil, fmt.Errorf("the entry %q: %w", file.Name, err)
		}
		entries[name] = file
	}
	return entries, nil
}

func readManifest(file *zip.File) (*Manifest, error) {
	if file == nil {
		return nil, errors.New("it is missing")
	}
	if file.UncompressedSize64 > maxManifestSize {
		return nil, fmt.Errorf("it is larger than %d MiB", maxManifestSize>>20)
	}
	data, err := unpack(file)
	if err != nil {
		return nil, err
	}
	manifest := &Manifest{}
	return manifest, decodeVersioned(data, manifest, &manifest.Format, BundleFormat)
}

func verifyEntry(file *zip.File, want Hash) error {
	if want == "" {
		return errors.New("the manifest does not list it")
	}
	found, err := bundleEntry{open: file.Open}.copyTo(io.Discard)
	if err == nil && found != want {
		return errors.New("its content is not what the manifest says")
	}
	return err
}

// unpack reads an entry, which archive/zip holds to the size in its header.
func unpack(file *zip.File) ([]byte, error) {
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}
