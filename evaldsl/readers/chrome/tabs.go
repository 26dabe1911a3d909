// Package chrome reads Chrome and Chromium: their tabs as they stand, and their profile on disk.
// It imports model, facts, fault, reader, sqlite, desktop, html and jsonc.
package chrome

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/desktop"
	"deskstudio/evaldsl/readers/html"
	"deskstudio/model"
)

// Tab is an open tab.
type Tab struct {
	URL    string `expr:"url" fact:"key" help:"Its address, without any name and password in it."`
	Title  string `expr:"title" fact:"incidental" help:"Its title."`
	Active bool   `expr:"active" help:"Whether it is the one in view, in the window that was used last."`
}

// Tabs is tabs().
func Tabs() *reader.Reader {
	return desktop.Reader(model.ReadingTabs, reader.Spec{
		Name:    "tabs",
		Help:    "The browser's tabs in all its windows, sorted by address. They exist only if they were captured.",
		Example: `same_url(find(tabs(), .active).url, "example.org/tides")`,
	}, desktop.Each(func(t model.Tab) *Tab { return &Tab{t.URL, t.Title, t.Active} }))
}

// Page is what a tab shows.
type Page struct {
	URL string `expr:"url" help:"The tab's address."`
	html.Page
}

// ActivePage is active_page().
func ActivePage() *reader.Reader {
	return desktop.Reader(model.ReadingPage, reader.Spec{
		Name:    "active_page",
		Help:    "The active tab's document as it stands, with what forms hold in their attributes. It exists only if it was captured.",
		Example: `active_page().select("#port")[0].attrs.value == "Oban"`,
	}, pageOf)
}

// TabPage is tab_page(part).
func TabPage() *reader.Reader {
	return desktop.Reader(model.ReadingPage, reader.Spec{
		Name: "tab_page", Param: "part", Subject: reader.Text,
		Help:    "As active_page, for the tab whose address holds the text.",
		Example: `tab_page("/tides").text contains "High water"`,
	}, pageOf)
}

func pageOf(content model.TabContent) (*Page, error) {
	page, err := html.Parse([]byte(content.HTML))
	if err != nil {
		return nil, err
	}
	return &Page{content.URL, *page}, nil
}
