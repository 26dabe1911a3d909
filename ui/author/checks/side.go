package checks

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// side is the panel beside the cards: results, facts or snippets.
type side struct {
	pane    *pane
	tabs    []tab
	current int
	judging *kit.Status
	content fyne.CanvasObject
}

type tab struct {
	name, keys string
	content    fyne.CanvasObject
	refresh    func()
	tile       *kit.Tile
}

func newSide(p *pane) *side {
	results, facts, snippets := newResults(p.Scope), newBrowser(p), newSnippets(p)
	s := &side{pane: p, judging: kit.NewStatus(theme.IconBusy, theme.Muted, "Judging"), tabs: []tab{
		{name: "Results", keys: "alt+1", content: results.scroll, refresh: func() { results.show(p.selected) }},
		{name: "Facts", keys: "alt+2", content: facts.content, refresh: facts.refresh},
		{name: "Snippets", keys: "alt+3", content: snippets.content, refresh: snippets.refresh},
	}}
	tiles, pages := kit.Line(2), container.NewStack()
	for i := range s.tabs {
		t := &s.tabs[i]
		t.tile = kit.NewTile(kit.Pad(10, 4, kit.Strong(t.name)), func() {
			s.current = i
			s.refresh()
		}).WithKeys(p.Shell, t.keys)
		tiles.Add(t.tile)
		pages.Add(t.content)
	}
	s.content = kit.Titled(kit.Bar(tiles, kit.Spacer(), s.judging), kit.Panel(theme.Header, pages))
	return s
}

func (s *side) refresh() {
	kit.SetVisible(s.judging, s.pane.Results.Pending() && s.pane.Results.Slow() && !s.pane.Recording())
	for i, t := range s.tabs {
		t.tile.SetSelected(i == s.current)
		kit.SetVisible(t.content, i == s.current)
	}
	s.tabs[s.current].refresh()
}
