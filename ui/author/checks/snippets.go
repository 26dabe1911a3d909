package checks

import (
	"slices"
	"strings"

	"deskstudio/templates"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const (
	taskApps = "This task's apps"
	allApps  = "All apps"
)

// snippets lists ready checks. A click fills the empty expression that has the keyboard, or else adds a check.
type snippets struct {
	*picks
	pane  *pane
	app   *kit.Button
	which string
	found []templates.Snippet
}

func newSnippets(p *pane) *snippets {
	s := &snippets{pane: p, which: taskApps}
	s.app = chooser(theme.IconWindow, "Whose snippets are listed", func() []string {
		choices := []string{taskApps, allApps}
		for _, snippet := range templates.Snippets() {
			choices = append(choices, snippet.Title)
		}
		return slices.Compact(choices)
	}, func(choice string) {
		s.which = choice
		s.refresh()
	})
	s.picks = newPicks("Search snippets", kit.Line(0, s.app), func() int { return len(s.found) },
		func() *kit.Text { return kit.Label("").Clip() }, s.fill, s.insert)
	s.search.OnEdited = func(string) { s.refresh() }
	return s
}

func (s *snippets) refresh() {
	apps, words := s.pane.Doc.Task().Apps, strings.Fields(strings.ToLower(s.search.Text))
	found := slices.DeleteFunc(slices.Clone(templates.Snippets()), func(snippet templates.Snippet) bool {
		mine := len(apps) == 0 || slices.Contains(apps, snippet.App) || snippet.App == templates.SystemApp
		text := strings.ToLower(snippet.Title + " " + snippet.Name + " " + snippet.Expr)
		return s.which != allApps && s.which != snippet.Title && (s.which != taskApps || !mine) ||
			slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	})
	s.app.Set(s.which, s.app.Icon, kit.Normal)
	if !slices.Equal(found, s.found) || len(found) == 0 {
		s.found = found
		s.shown("No snippet matches.")
		s.list.ScrollToTop()
	}
}

func (s *snippets) fill(i int, row *pickRow) {
	row.first.SetText(s.found[i].Name)
	row.second.Set(strings.Join(strings.Fields(s.found[i].Expr), " "), theme.Muted)
}

func (s *snippets) insert(i int) {
	snippet, p := s.found[i], s.pane
	if p.target != nil && (!p.target.section.judged || strings.TrimSpace(p.target.expr.Text()) != "") {
		p.target = nil
	}
	if c := p.targetOr(snippet.Name); c != nil {
		c.expr.InsertSnippet(snippet.Expr)
	}
}
