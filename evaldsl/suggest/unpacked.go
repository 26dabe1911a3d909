package suggest

import (
	"fmt"
	"path"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// packed is a member of a starting archive.
type packed struct {
	archive, member string
}

// packedFiles lists the members of the starting archives, by their content.
func (m *moves) packedFiles() map[model.Hash]packed {
	const mostArchives = 16
	all, r, opened := map[model.Hash]packed{}, evaldsl.ReaderNamed("archive"), 0
	for _, e := range m.before.entries {
		if e.Kind != model.KindFile || e.Size == 0 || !r.Claims(e.Path) || opened == mostArchives {
			continue
		}
		opened++
		archive, err := m.read(m.Start, evaldsl.SourceOf(r, e.Path))
		if err != nil {
			continue
		}
		files, _ := facts.Member(m.ctx, archive, "files") // an archive has them
		names, _ := facts.Keys(files)
		for _, name := range names {
			member, _ := facts.Member(m.ctx, files, name)
			all[model.Hash(textOf(member, "sha256"))] = packed{e.Path, fmt.Sprint(name)}
		}
	}
	return all
}

// unpacked drafts a file that was taken out of a starting archive, if e is one.
func (m *moves) unpacked(e model.Entry) bool {
	if m.members == nil {
		m.members = m.packedFiles()
	}
	from, ok := m.members[e.Hash]
	if !ok || e.Hash == "" {
		return false
	}
	m.add(&atom{
		id: "unpacked/" + path.Base(e.Path), paths: []string{e.Path}, area: "the files", kin: "unpacked " + from.archive,
		name:   fmt.Sprintf("%s is unpacked from %s", model.ShortPath(e.Path), fileName(from.archive)),
		plural: func(n int) string { return several(n, "file") + " are unpacked from " + fileName(from.archive) },
		clauses: []clause{{
			exact: fmt.Sprintf("file(%s).sha256 == before.archive(%s).files[%q].sha256", quotedPath(e.Path), quotedPath(from.archive), from.member),
			atAll: "exists(" + quotedPath(e.Path) + ")",
		}},
	})
	return true
}
