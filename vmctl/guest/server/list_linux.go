package server

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// kernelTrees hold no documents, and reading them can block.
var kernelTrees = []string{"/proc", "/sys"}

type lister struct{ hashes hashCache }

type found struct {
	path string
	info fs.FileInfo
}

func (l *lister) list(ctx context.Context, extent model.Extent) ([]model.Entry, error) {
	w := walker{extent: extent, seen: map[string]bool{}}
	for _, root := range slices.Concat(extent.Roots, extent.Keep) {
		if err := w.walk(ctx, filepath.Clean(root)); err != nil {
			return nil, err
		}
	}
	// Smallest first, so that when there is too much it is the largest that go without a hash.
	slices.SortStableFunc(w.found, func(a, b found) int { return cmp.Compare(a.info.Size(), b.info.Size()) })
	entries := make([]model.Entry, 0, len(w.found))
	room := int64(wire.MaxListedBytes)
	for _, f := range w.found {
		entry := describe(f)
		// A name that is not UTF-8 cannot be asked for again, so it is listed without content.
		if entry.Kind == model.KindFile && entry.Size <= min(room, model.MaxFileSize) && utf8.ValidString(f.path) {
			hash, size, err := l.hashes.of(ctx, f.path, f.info)
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case err == nil && size <= room:
				entry.Hash, entry.Size, room = hash, size, room-size
			case isAbsence(err):
				continue
			}
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b model.Entry) bool { return a.Path == b.Path }), nil
}

func describe(f found) model.Entry {
	entry := model.Entry{Path: validText(f.path), Kind: model.KindSpecial, Mode: f.info.Mode().Perm()}
	switch f.info.Mode().Type() {
	case 0:
		entry.Kind, entry.Size = model.KindFile, f.info.Size()
	case fs.ModeDir:
		entry.Kind = model.KindDir
	case fs.ModeSymlink:
		target, _ := os.Readlink(f.path) // empty if it has just gone
		entry.Kind, entry.Link = model.KindLink, validText(target)
	}
	return entry
}

func validText(s string) string { return strings.ToValidUTF8(s, string(utf8.RuneError)) }

type walker struct {
	extent model.Extent
	seen   map[string]bool
	found  []found
}

// walk follows no link. What vanishes or cannot be entered on the way is passed over: the guest is running.
func (w *walker) walk(ctx context.Context, path string) error {
	if w.seen[path] || slices.Contains(kernelTrees, path) || strings.HasPrefix(filepath.Base(path), partialPrefix) {
		return nil
	}
	w.seen[path] = true
	covered := w.extent.Covers(validText(path))
	if !covered && w.extent.Skips(validText(path)) {
		return nil
	}
	info, _ := os.Lstat(path)
	if info == nil {
		return nil
	}
	if covered {
		if len(w.found) == wire.MaxEntries {
			return fmt.Errorf("the list of files %w: there are more than %d", model.ErrTooLarge, wire.MaxEntries)
		}
		w.found = append(w.found, found{path, info})
	}
	if !info.IsDir() {
		return nil
	}
	children, _ := os.ReadDir(path)
	for _, child := range children {
		if err := w.walk(ctx, filepath.Join(path, child.Name())); err != nil {
			return err
		}
	}
	return ctx.Err()
}
