package devtools

import (
	"cmp"
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
)

//go:embed page.js
var pageScript string

// glance is how long one tab gets to say whether it is showing.
const glance = 10 * time.Second

type target struct {
	ID, Type, URL, Title string
	active               bool
}

func (t target) tab() model.Tab {
	tab := model.Tab{URL: t.URL, Title: html.UnescapeString(t.Title), Active: t.active}
	if u, err := url.Parse(t.URL); err == nil && u.User != nil {
		tab.Title = strings.ReplaceAll(tab.Title, u.User.String()+"@", "")
		u.User = nil
		tab.URL = u.String()
	}
	return tab
}

// targets lists the tabs, the last to be used first, and marks the active one.
func (b *Browser) targets(ctx context.Context) ([]target, error) {
	var all []target
	if err := b.exchange(ctx, "/json/list", "", patience, &all); err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(t target) bool {
		// The browser's own pop-ups and panels are pages too.
		return t.Type != "page" || strings.HasPrefix(t.URL, "devtools://") || strings.Contains(t.URL, ".top-chrome")
	})
	if len(all) == 0 {
		return nil, ErrNoBrowser
	}
	// A tab that was opened in the background counts as just used, so the order alone does not tell. One that does not
	// answer is showing a dialog, unless another is in view.
	active := -1
	for i := 0; i < len(all) && len(all) > 1; i++ {
		state, err := b.evaluate(ctx, all[i], "document.visibilityState", glance)
		if err != nil && !errors.As(err, new(Unavailable)) {
			return nil, err
		}
		if state == "visible" || err != nil && active < 0 {
			active = i
		}
		if state == "visible" {
			break
		}
	}
	all[max(0, active)].active = true
	return all, nil
}

// Tabs lists the tabs of all windows, sorted by address. The active one is the one in view in the window last used.
func (b *Browser) Tabs(ctx context.Context) ([]model.Tab, error) {
	targets, err := b.targets(ctx)
	tabs := make([]model.Tab, len(targets))
	for i, t := range targets {
		tabs[i] = t.tab()
	}
	slices.SortStableFunc(tabs, func(a, b model.Tab) int { return cmp.Compare(a.URL, b.URL) })
	return tabs, err
}

// Page gives the content of the active tab if its address holds part, or else of the last used tab whose address does.
func (b *Browser) Page(ctx context.Context, part string) (model.TabContent, error) {
	targets, err := b.targets(ctx)
	if err != nil {
		return model.TabContent{}, err
	}
	targets = slices.DeleteFunc(targets, func(t target) bool { return !strings.Contains(t.URL, part) })
	if len(targets) == 0 {
		return model.TabContent{}, Unavailable(fmt.Sprintf("no tab's address holds %q", part))
	}
	chosen := targets[max(0, slices.IndexFunc(targets, func(t target) bool { return t.active }))]
	text, err := b.evaluate(ctx, chosen, pageScript, patience)
	return model.TabContent{Tab: chosen.tab(), HTML: text}, err
}
