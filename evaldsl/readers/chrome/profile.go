package chrome

import (
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/formats/sqlite"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/jsonc"
	"deskstudio/model"
)

// Profile is what the browser keeps of its default profile. Cookies and saved logins are no part of it.
type Profile struct {
	Bookmarks   facts.Lazy[[]*Bookmark]  `expr:"bookmarks" help:"All bookmarks, in the order shown, by name or position."`
	Folders     facts.Lazy[[]string]     `expr:"bookmark_folders" help:"The user's folders of bookmarks, as paths such as \"bar/Work\"."`
	Settings    facts.Lazy[*Settings]    `expr:"settings" help:"The usual settings, with their defaults."`
	Extensions  facts.Lazy[[]*Extension] `expr:"extensions" help:"The extensions but for the browser's own, by name or position, sorted."`
	History     facts.Lazy[[]*Visit]     `expr:"history" fact:"incidental" help:"The pages visited, the latest last."`
	Searches    facts.Lazy[[]string]     `expr:"searches" fact:"incidental" help:"The terms searched for, the latest last."`
	Downloads   facts.Lazy[[]string]     `expr:"downloads" fact:"incidental" help:"The paths to which downloads were completed, the latest last."`
	Preferences facts.Lazy[any]          `expr:"preferences" fact:"incidental" help:"The Preferences file, which holds only what differs from the defaults."`
	LocalState  facts.Lazy[any]          `expr:"local_state" fact:"incidental" help:"The Local State file, which all profiles share."`
}

// homes are the browsers' folders. The built-in app profile has either browser use the first.
var homes = []string{model.Home + "/.config/chromium", model.Home + "/.config/google-chrome"}

const (
	bookmarksFile   = "/Default/Bookmarks"
	preferencesFile = "/Default/Preferences"
	secureFile      = "/Default/Secure Preferences"
	historyFile     = "/Default/History"
	localStateFile  = "/Local State"
)

// Reader is chrome().
func Reader() *reader.Reader {
	var files []string
	for _, home := range homes {
		for _, name := range []string{bookmarksFile, preferencesFile, secureFile, historyFile, historyFile + sqlite.WAL, localStateFile} {
			files = append(files, home+name)
		}
	}
	return reader.New(reader.Spec{
		Name: "chrome", Subject: reader.Desktop,
		Siblings: files, // of no argument: the states of a task that uses it then cover them
		Help:     "The default profile of Chromium, or else of Google Chrome.",
		Example:  `any(chrome().bookmarks, .folder == "bar" and same_url(.url, "example.org/tides"))`,
	}, func(in *reader.Input) (*Profile, error) {
		home, err := findHome(in)
		if err != nil {
			return nil, err
		}
		return folder{in, home}.profile(), nil
	})
}

// findHome prefers a browser that has run to one that has only been given settings.
func findHome(in *reader.Input) (string, error) {
	for _, name := range []string{historyFile, bookmarksFile, preferencesFile} {
		for _, home := range homes {
			_, err := in.State.Stat(home + name)
			if err = reader.StateError(err); !fault.IsAbsent(err) {
				return home, err
			}
		}
	}
	return "", fault.Absent("has no profile: the browser has never run")
}

type folder struct {
	in   *reader.Input
	home string
}

func (f folder) json(name string) facts.Lazy[any] {
	return facts.NewLazy(func() (any, error) { return jsonc.Settings(f.in, f.home+name) })
}

// fill reads files one over the other into a struct.
func fill(target any, files ...facts.Lazy[any]) error {
	for _, file := range files {
		value, err := file.Get()
		if err == nil {
			err = jsonc.Into(value, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f folder) profile() *Profile {
	preferences, secure, localState, marks := f.json(preferencesFile), f.json(secureFile), f.json(localStateFile), f.json(bookmarksFile)
	return &Profile{
		Preferences: preferences, LocalState: localState,
		Bookmarks:  facts.NewLazy(func() ([]*Bookmark, error) { s, err := readShelf(marks); return s.bookmarks, err }),
		Folders:    facts.NewLazy(func() ([]string, error) { s, err := readShelf(marks); return s.folders, err }),
		Settings:   facts.NewLazy(func() (*Settings, error) { return readSettings(localState, preferences, secure) }),
		Extensions: facts.NewLazy(func() ([]*Extension, error) { return f.extensions(preferences, secure) }),
		History: fromHistory(f, `select url, title, visit_count from urls where not hidden order by last_visit_time, id`,
			func(r sqlite.Row) *Visit { return &Visit{r.Text(0), r.Text(1), int(r.Int(2))} }),
		Searches: fromHistory(f, `select term from keyword_search_terms join urls on id = url_id order by last_visit_time, id`,
			func(r sqlite.Row) string { return r.Text(0) }),
		Downloads: fromHistory(f, `select target_path from downloads where state = 1 order by id`,
			func(r sqlite.Row) string { return r.Text(0) }),
	}
}

// Visit is a page in the history.
type Visit struct {
	URL    string `expr:"url" fact:"key" help:"Its address."`
	Title  string `expr:"title" help:"Its title."`
	Visits int    `expr:"visits" help:"How often it was visited."`
}

func fromHistory[Item any](f folder, query string, convert func(sqlite.Row) Item) facts.Lazy[[]Item] {
	return facts.NewLazy(func() ([]Item, error) {
		result, err := reader.Other(f.in, f.home+historyFile, func(in *reader.Input) (*sqlite.Result, error) {
			image, err := sqlite.Load(in)
			if err != nil {
				return nil, err
			}
			return image.Query(in.Context, query)
		})
		items := []Item{}
		if fault.IsAbsent(err) {
			return items, nil
		} else if err != nil {
			return nil, err
		}
		for _, row := range result.Rows {
			items = append(items, convert(row))
		}
		return items, nil
	})
}
