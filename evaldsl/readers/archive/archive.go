// Package archive reads zip and tar archives and compressed files, in memory and within limits.
// It imports model, facts, listing, opc and reader.
package archive

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/documents/listing"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Archive is what an archive holds. Order, times, owners and how hard it is packed are left out.
type Archive struct {
	Format string `expr:"format" help:"By content: \"zip\", \"tar\", \"tar.gz\", \"tar.bz2\", \"tar.xz\" or \"tar.zst\"; or \"gz\", \"bz2\", \"xz\" or \"zst\" for one packed file, whose path is \"data\"."`
	listing.Listing
	EmptyFolders []string     `expr:"empty_folders" fact:"sparse" help:"The folders with nothing in them, sorted."`
	_            facts.Method `expr:"folders" help:"The paths of all folders, sorted, whether or not the archive has entries for them."`
}

// Folders lists the empty folders and those above any member.
func (a *Archive) Folders() []string {
	all := parents(slices.AppendSeq(slices.Clone(a.EmptyFolders), a.Files.Keys()))
	for _, folder := range a.EmptyFolders {
		all[folder] = true
	}
	return slices.Sorted(maps.Keys(all))
}

func parents(paths []string) map[string]bool {
	found := map[string]bool{}
	for _, p := range paths {
		for end := strings.LastIndexByte(p, '/'); end > 0 && !found[p[:end]]; end = strings.LastIndexByte(p[:end], '/') {
			found[p[:end]] = true
		}
	}
	return found
}

// Reader is archive(path). It has no Detect, so that documents which are zip files inside are known as what they are.
func Reader(open listing.Opener) *reader.Reader {
	return reader.New(reader.Spec{
		Name: "archive", Format: "an archive",
		Extensions: []string{".zip", ".tar", ".gz", ".tgz", ".bz2", ".tbz2", ".xz", ".txz", ".zst", ".jar", ".vsix"},
		Help:       "A zip or tar archive, or a compressed file. Order, times and compression do not matter.",
		Example:    `archive("~/site.zip").files["index.html"].html.title == "Tides"`,
	}, func(in *reader.Input) (*Archive, error) {
		format, items, err := unpack(in)
		if err != nil {
			return nil, err
		}
		for _, it := range items {
			in.Weight += int64(len(it.data)) + 500
		}
		return build(format, items, open), nil
	})
}

// item is one entry as it is stored.
type item struct {
	name, link string
	mode       fs.FileMode
	data       []byte
}

// documents names the readers of the members in which spelling is not content.
var documents = map[string]string{
	".html": "html", ".htm": "html", ".css": "css", ".json": "json", ".yaml": "yaml", ".yml": "yaml", ".toml": "toml",
}

func clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func build(format string, items []item, open listing.Opener) *Archive {
	files := map[string]*listing.Member{}
	var folders []string
	for _, it := range items {
		switch name := clean(it.name); {
		case name == ".":
		case it.mode.IsDir():
			folders = append(folders, name)
		default:
			files[name] = member(name, it, open)
		}
	}
	filled := parents(slices.AppendSeq(slices.Clone(folders), maps.Keys(files)))
	folders = slices.DeleteFunc(folders, func(name string) bool { return filled[name] })
	slices.Sort(folders)
	return &Archive{
		Format: format, EmptyFolders: slices.Compact(folders),
		Listing: listing.Listing{Files: listing.New(files, func(string) bool { return false })},
	}
}

func member(name string, it item, open listing.Opener) *listing.Member {
	m := &listing.Member{Path: name, Link: it.link, Mode: listing.Octal(it.mode), Packed: true, At: path.Clean("/" + name), Open: open}
	entry := model.Entry{Path: m.At, Kind: model.KindSpecial}
	if it.mode.IsRegular() {
		entry.Kind, entry.Size, entry.Hash = model.KindFile, int64(len(it.data)), model.HashOf(it.data)
		m.Size, m.SHA256, m.Executable = entry.Size, string(entry.Hash), it.mode&0o100 != 0
	}
	m.State = unpacked{entry, it.data}
	if kind := documents[strings.ToLower(path.Ext(name))]; kind != "" {
		m.ContentReader = kind
		m.Content = facts.NewLazy(func() (any, error) {
			if document, err := open(context.Background(), m.State, kind, m.At); err == nil {
				return document, nil
			}
			return nil, nil // it counts by its bytes, and read says why
		})
	}
	return m
}

// unpacked is a state of one member.
type unpacked struct {
	entry model.Entry
	data  []byte
}

func (u unpacked) Stat(path string) (model.Entry, error) {
	if path != u.entry.Path {
		return model.Entry{}, model.ErrAbsent
	}
	return u.entry, nil
}

func (u unpacked) Open(string) (model.Content, error) {
	if u.entry.Kind != model.KindFile {
		return nil, model.ErrNotRegular
	}
	return content{bytes.NewReader(u.data)}, nil
}

func (u unpacked) Entries(string) ([]model.Entry, error)        { return []model.Entry{u.entry}, nil }
func (unpacked) Reading(model.ReadingKey) (model.Reading, bool) { return model.Reading{}, false }
func (unpacked) Desktop() string                                { return model.FolderDesktop }

type content struct{ *bytes.Reader }

func (content) Close() error { return nil }
