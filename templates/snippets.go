package templates

import (
	"embed"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed snippets
var snippetFiles embed.FS

// SystemApp is the id of the profile that stands for the system itself. Its snippets suit any task.
const SystemApp = "os"

// Snippet is a ready check, whose paths and values are there to be replaced.
type Snippet struct {
	App, Title string // its app's id and name
	Name, Expr string
}

var snippets = sync.OnceValue(func() (all []Snippet) {
	// The files are embedded, and a test reads each, so none of this can fail.
	entries, _ := snippetFiles.ReadDir("snippets")
	for _, entry := range entries {
		var file struct {
			Title  string
			Checks []struct{ Name, Expr string }
		}
		data, _ := snippetFiles.ReadFile("snippets/" + entry.Name())
		_ = yaml.Unmarshal(data, &file)
		for _, check := range file.Checks {
			all = append(all, Snippet{strings.TrimSuffix(entry.Name(), ".yaml"), file.Title, check.Name, strings.TrimSpace(check.Expr)})
		}
	}
	return all
})

// Snippets lists the snippets, by app. The caller must not change the list.
func Snippets() []Snippet { return snippets() }
