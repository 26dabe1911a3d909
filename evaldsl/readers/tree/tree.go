// Package tree reads a folder and all below it. It imports model, templates, listing and reader.
package tree

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"deskstudio/evaldsl/documents/listing"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
	"deskstudio/templates"
)

// Tree is a folder.
type Tree struct {
	listing.Listing
	Folders *listing.ByPath[Folder] `expr:"folders" help:"Every folder at any depth, by its path from here."`
	Mode    string                  `expr:"mode" help:"The folder's own permissions in octal, such as \"755\"."`
}

// Folder is a folder in a tree.
type Folder struct {
	Mode string `expr:"mode" help:"The permissions in octal, such as \"755\"."`
}

// Reader is tree(path).
func Reader(open listing.Opener) *reader.Reader {
	return reader.New(reader.Spec{
		Name: "tree", Subject: reader.Path,
		Siblings: []string{"/"}, // all below it is captured, noise included
		Help:     "A folder and all below it. Links are listed, not followed. Lock files and caches do not count as changes.",
		Example:  `len(tree("~/Documents").glob("**/*.tmp")) == 0`,
	}, func(in *reader.Input) (*Tree, error) { return read(in, open) })
}

func read(in *reader.Input, open listing.Opener) (*Tree, error) {
	if in.Entry.Kind != model.KindDir {
		return nil, errors.New("is not a folder")
	}
	root := cmp.Or(in.Entry.Path, in.Arg) // past any link on the way
	entries, err := in.State.Entries(root)
	if err != nil {
		return nil, reader.StateError(err)
	}
	prefix := strings.TrimSuffix(root, "/") + "/"
	files, folders := map[string]*listing.Member{}, map[string]*Folder{}
	for _, e := range entries {
		switch path, below := strings.CutPrefix(e.Path, prefix); {
		case !below || path == "":
		case e.Kind == model.KindDir:
			folders[path] = &Folder{Mode: listing.Octal(e.Mode)}
		default:
			files[path] = &listing.Member{
				Path: path, Size: e.Size, SHA256: string(e.Hash), Link: e.Link,
				Mode: listing.Octal(e.Mode), Executable: e.Kind == model.KindFile && e.Mode&0o100 != 0,
				State: in.State, At: e.Path, Open: open,
			}
		}
	}
	// Someone who asks about a folder of noise means what is in it.
	asked := sync.OnceValue(func() bool { return IsNoise(root) })
	leftover := func(path string) bool { return !asked() && IsNoise(prefix+path) }
	return &Tree{
		Listing: listing.Listing{Files: listing.New(files, leftover)},
		Folders: listing.New(folders, func(path string) bool { return leftover(path) || leadsToNoise(prefix+path) }),
		Mode:    listing.Octal(in.Entry.Mode),
	}, nil
}

var noise = sync.OnceValue(func() []string {
	patterns := slices.Clone(templates.DesktopHome().Noise)
	for _, app := range templates.Apps() {
		patterns = append(patterns, app.Home.Noise...)
	}
	for i, pattern := range patterns {
		patterns[i] = strings.Replace(pattern, "~/", model.Home+"/", 1) + "/**"
	}
	return patterns
})

// leadsToNoise holds for a folder such as ~/.config, which apps make on the way to their own.
func leadsToNoise(path string) bool {
	return strings.Contains(path, "/.") && slices.ContainsFunc(noise(), func(pattern string) bool { return strings.HasPrefix(pattern, path+"/") })
}

// IsNoise reports whether a guest path is one that the desktop or an app keeps for itself.
func IsNoise(path string) bool {
	return slices.ContainsFunc(noise(), func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, path) })
}
