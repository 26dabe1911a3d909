package model

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// bundleFS is the files and folders of a verified bundle, by name.
// Unlike archive/zip's own, its files can be read at any offset, and take their modes from the manifest.
type bundleFS map[string]*bundleNode

// bundleNode is a file or a folder, and its own fs.FileInfo.
type bundleNode struct {
	name     string
	mode     fs.FileMode
	archive  io.ReaderAt
	file     *zip.File
	children []fs.DirEntry
}

func newBundleFS(archive io.ReaderAt, entries map[string]*zip.File, manifest *Manifest) (bundleFS, error) {
	const folderMode = fs.ModeDir | 0o755
	files := bundleFS{}
	for name, file := range entries {
		files[name] = &bundleNode{name: name, mode: entryMode(false), archive: archive, file: file}
	}
	for _, name := range manifest.Executable {
		if files[name] != nil {
			files[name].mode = entryMode(true)
		}
	}
	folders := append([]string{"."}, manifest.Folders...)
	for name := range entries {
		folders = append(folders, path.Dir(name))
	}
	for _, name := range folders {
		if err := checkEntryName(name); err != nil && name != "." {
			return nil, fmt.Errorf("the folder %q: %w", name, err)
		}
		for ; files[name] == nil; name = path.Dir(name) {
			files[name] = &bundleNode{name: name, mode: folderMode}
		}
		if !files[name].IsDir() {
			return nil, fmt.Errorf("the entry %q is both a file and a folder", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if parent := files[path.Dir(name)]; name != "." {
			parent.children = append(parent.children, fs.FileInfoToDirEntry(files[name]))
		}
	}
	return files, nil
}

func (b bundleFS) Stat(name string) (fs.FileInfo, error) {
	if b[name] == nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return b[name], nil
}

func (b bundleFS) Open(name string) (fs.File, error) {
	if _, err := b.Stat(name); err != nil {
		return nil, err
	}
	node := b[name]
	if node.IsDir() {
		return &bundleFolder{node: node, rest: node.children}, nil
	}
	if node.file.Method == zip.Store {
		offset, err := node.file.DataOffset()
		return bundleFile{io.NewSectionReader(node.archive, offset, node.Size()), node}, err
	}
	data, err := unpack(node.file)
	return bundleFile{io.NewSectionReader(bytes.NewReader(data), 0, node.Size()), node}, err
}

func (n *bundleNode) Name() string       { return path.Base(n.name) }
func (n *bundleNode) Mode() fs.FileMode  { return n.mode }
func (n *bundleNode) ModTime() time.Time { return time.Time{} }
func (n *bundleNode) IsDir() bool        { return n.mode.IsDir() }
func (n *bundleNode) Sys() any           { return nil }

func (n *bundleNode) Size() int64 {
	if n.IsDir() {
		return 0
	}
	return int64(n.file.UncompressedSize64)
}

type bundleFile struct {
	*io.SectionReader
	node *bundleNode
}

func (f bundleFile) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f bundleFile) Close() error               { return nil }

type bundleFolder struct {
	node *bundleNode
	rest []fs.DirEntry
}

func (f *bundleFolder) Stat() (fs.FileInfo, error) { return f.node, nil }
func (f *bundleFolder) Close() error               { return nil }

func (f *bundleFolder) Read([]byte) (int, error) {
	return 0, fmt.Errorf("%s %w", f.node.name, ErrNotRegular)
}

func (f *bundleFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.rest) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.rest) {
		n = len(f.rest)
	}
	entries := slices.Clone(f.rest[:n])
	f.rest = f.rest[n:]
	return entries, nil
}
