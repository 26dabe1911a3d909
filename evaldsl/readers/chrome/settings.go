package chrome

import (
	"cmp"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// Settings is what the settings pages show.
type Settings struct {
	ProfileName       string   `expr:"profile_name" help:"The profile's name."`
	SearchEngine      string   `expr:"search_engine" help:"The name of the search engine that was chosen; empty for the browser's own choice."`
	Startup           string   `expr:"startup" help:"What it opens at the start: \"new_tab\", \"continue\" or \"pages\"."`
	StartupPages      []string `expr:"startup_pages" fact:"sparse" help:"The addresses for \"pages\"."`
	HomePage          string   `expr:"home_page" fact:"sparse" help:"The home page's address; empty for the New Tab page."`
	HomeButton        bool     `expr:"home_button" help:"Whether the home button shows."`
	BookmarksBar      bool     `expr:"bookmarks_bar" help:"Whether the bookmarks bar shows."`
	FontSize          int      `expr:"font_size" help:"The usual size of text in pixels; 16 is Medium."`
	Languages         []string `expr:"languages" fact:"sparse" help:"The preferred languages, such as \"fr\", in order."`
	Locale            string   `expr:"locale" fact:"sparse" help:"The language chosen for the browser itself, or empty."`
	DownloadFolder    string   `expr:"download_folder" help:"Where downloads go."`
	AskWhereToSave    bool     `expr:"ask_where_to_save" help:"Whether it asks for each download."`
	DoNotTrack        bool     `expr:"do_not_track" help:"Whether it sends Do Not Track."`
	SafeBrowsing      string   `expr:"safe_browsing" help:"\"off\", \"standard\" or \"enhanced\"."`
	ThirdPartyCookies bool     `expr:"blocks_third_party_cookies" help:"Whether they are blocked in every window."`
	ClearOnExit       bool     `expr:"clears_site_data_on_exit" help:"Whether sites' data goes when all windows are closed."`
	Experiments       []string `expr:"experiments" fact:"sparse" help:"The flags that were changed, sorted, as name or name@choice."`
}

// storedSettings is the union of Local State and the preferences.
type storedSettings struct {
	Profile struct {
		Name           string
		CookieControls int            `json:"cookie_controls_mode"`
		Defaults       map[string]int `json:"default_content_setting_values"`
	}
	Search struct {
		Data struct {
			Name string `json:"short_name"`
		} `json:"template_url_data"`
	} `json:"default_search_provider_data"`
	Session struct {
		Restore int      `json:"restore_on_startup"`
		URLs    []string `json:"startup_urls"`
	}
	Homepage     string
	HomeIsNewTab bool `json:"homepage_is_newtabpage"`
	Browser      struct {
		HomeButton  bool     `json:"show_home_button"`
		Experiments []string `json:"enabled_labs_experiments"`
	}
	Bar struct {
		Shows bool `json:"show_on_all_tabs"`
	} `json:"bookmark_bar"`
	Webkit struct {
		Webprefs struct {
			FontSize int `json:"default_font_size"`
		}
	}
	Intl struct {
		Selected string `json:"selected_languages"`
		Locale   string `json:"app_locale"`
	}
	Download struct {
		Folder string `json:"default_directory"`
		Ask    bool   `json:"prompt_for_download"`
	}
	DoNotTrack   bool `json:"enable_do_not_track"`
	SafeBrowsing struct{ Enabled, Enhanced bool }
}

func readSettings(files ...facts.Lazy[any]) (*Settings, error) {
	const blockThirdParty, sessionOnly = 1, 4
	stored := storedSettings{HomeIsNewTab: true}
	stored.SafeBrowsing.Enabled = true
	if err := fill(&stored, files...); err != nil {
		return nil, err
	}
	s := &Settings{
		ProfileName: stored.Profile.Name, SearchEngine: stored.Search.Data.Name,
		Startup:      cmp.Or(map[int]string{1: "continue", 4: "pages"}[stored.Session.Restore], "new_tab"),
		StartupPages: stored.Session.URLs, HomeButton: stored.Browser.HomeButton, BookmarksBar: stored.Bar.Shows,
		FontSize:  cmp.Or(stored.Webkit.Webprefs.FontSize, 16),
		Languages: strings.FieldsFunc(stored.Intl.Selected, func(r rune) bool { return r == ',' }), Locale: stored.Intl.Locale,
		DownloadFolder: cmp.Or(stored.Download.Folder, model.Home+"/Downloads"), AskWhereToSave: stored.Download.Ask,
		DoNotTrack: stored.DoNotTrack, SafeBrowsing: "off",
		ThirdPartyCookies: stored.Profile.CookieControls == blockThirdParty,
		ClearOnExit:       stored.Profile.Defaults["cookies"] == sessionOnly,
		Experiments:       slices.Sorted(slices.Values(stored.Browser.Experiments)),
	}
	if !stored.HomeIsNewTab {
		s.HomePage = stored.Homepage
	}
	if stored.SafeBrowsing.Enabled {
		if s.SafeBrowsing = "standard"; stored.SafeBrowsing.Enhanced {
			s.SafeBrowsing = "enhanced"
		}
	}
	return s, nil
}
