package chrome

import (
	"cmp"
	"path"
	"slices"

	"deskstudio/evaldsl/facts"
)

// Extension is an installed extension.
type Extension struct {
	Name    string `expr:"name" fact:"key" help:"From its manifest; for an unpacked one whose manifest cannot be read, its folder's name."`
	ID      string `expr:"id" fact:"incidental" help:"Its 32 letters."`
	Version string `expr:"version" fact:"incidental" help:"From its manifest."`
	Path    string `expr:"path" fact:"sparse" help:"The folder from which it was loaded unpacked, or empty."`
	Enabled bool   `expr:"enabled" help:"Whether it is turned on."`
}

type manifest struct{ Name, Version string }

type storedExtension struct {
	Location int
	Path     string
	Manifest manifest
	State    *int // older versions: 0 is off
	Reasons  any  `json:"disable_reasons"` // a list; in older versions, bits
}

func (e storedExtension) enabled() bool {
	list, _ := e.Reasons.([]any)
	bits, _ := e.Reasons.(float64)
	return len(list) == 0 && bits == 0 && (e.State == nil || *e.State != 0)
}

func (f folder) extensions(files ...facts.Lazy[any]) ([]*Extension, error) {
	const component, externalComponent = 5, 10
	var stored struct {
		Extensions struct{ Settings map[string]storedExtension }
	}
	if err := fill(&stored, files...); err != nil {
		return nil, err
	}
	extensions := []*Extension{}
	for id, e := range stored.Extensions.Settings {
		if e.Path == "" || e.Location == component || e.Location == externalComponent {
			continue
		}
		extension := &Extension{ID: id, Enabled: e.enabled()}
		if path.IsAbs(e.Path) {
			extension.Path, e.Manifest.Name = e.Path, path.Base(e.Path)
			_ = fill(&e.Manifest, folder{f.in, e.Path}.json("/manifest.json")) // it may have gone, or lie outside the state
		}
		extension.Name, extension.Version = e.Manifest.Name, e.Manifest.Version
		extensions = append(extensions, extension)
	}
	slices.SortFunc(extensions, func(a, b *Extension) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return extensions, nil
}
