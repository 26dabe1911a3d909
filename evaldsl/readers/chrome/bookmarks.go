package chrome

import "deskstudio/evaldsl/facts"

// Bookmark is a saved address.
type Bookmark struct {
	Name   string `expr:"name" fact:"key" help:"As it is shown."`
	URL    string `expr:"url" help:"Its address."`
	Folder string `expr:"folder" help:"Where it is: \"bar\", \"other\" or \"mobile\", and then any folders, as in \"bar/Work\"."`
}

type storedMark struct {
	Type, Name, URL string
	Children        []storedMark
}

type shelf struct {
	bookmarks []*Bookmark
	folders   []string
}

func readShelf(file facts.Lazy[any]) (s shelf, err error) {
	var stored struct{ Roots map[string]storedMark }
	err = fill(&stored, file)
	s.add("bar", stored.Roots["bookmark_bar"])
	s.add("other", stored.Roots["other"])
	s.add("mobile", stored.Roots["synced"])
	return s, err
}

func (s *shelf) add(path string, folder storedMark) {
	for _, mark := range folder.Children {
		if mark.Type == "folder" {
			s.folders = append(s.folders, path+"/"+mark.Name)
			s.add(path+"/"+mark.Name, mark)
		} else {
			s.bookmarks = append(s.bookmarks, &Bookmark{mark.Name, mark.URL, path})
		}
	}
}
