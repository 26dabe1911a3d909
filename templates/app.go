package templates

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
)

// AppFormat is the version of an app profile that this build writes.
const AppFormat = 1

// App is all that is particular to one application. Its commands are lines for the guest's shell, and never run on
// the host. An App is shared, so treat it as read-only.
type App struct {
	Format     int      `yaml:"format"`
	ID         string   `yaml:"id"`
	Name       string   `yaml:"name"`
	Extends    string   `yaml:"extends,omitempty"` // a file of apps/shared; empty once the profile is loaded
	Aliases    []string `yaml:"aliases,omitempty"`
	Packages   []string `yaml:"packages,omitempty"` // Debian's names
	Programs   []string `yaml:"programs,omitempty"` // all must be on the guest's PATH
	Opens      []string `yaml:"opens,omitempty"`    // file name endings, in lower case and with the dot
	Operations []string `yaml:"operations,omitempty"`

	Prepare string `yaml:"prepare,omitempty"` // run once on a desktop, for settings that depend on what is installed
	Launch  string `yaml:"launch"`
	Open    string `yaml:"open,omitempty"`    // gets the file as $1
	Tabs    string `yaml:"tabs,omitempty"`    // gets the addresses as $@; only a browser has it
	Version string `yaml:"version,omitempty"` // prints the version

	Ready     Ready     `yaml:"ready"`
	Save      Save      `yaml:"save,omitempty"`
	Documents Documents `yaml:"documents,omitempty"`
	Home      Home      `yaml:"home,omitempty"`
}

// Ready says how to know an app's windows.
type Ready struct {
	Class string `yaml:"class"`           // part of the window's class, in any case
	Title string `yaml:"title,omitempty"` // a regular expression for a document's window, with {name} or {stem}
	When  string `yaml:"when,omitempty"`  // a command that succeeds once the app is past its start, if its window comes sooner
}

// Save says how an app writes its document.
type Save struct {
	Keys    string   `yaml:"keys,omitempty"`
	Dismiss string   `yaml:"dismiss,omitempty"` // keys that put away a menu or dialog which is in the way of Keys
	Busy    []string `yaml:"busy,omitempty"`    // patterns for the files that it holds open only while it saves
	// Unsaved is a regular expression for the title of a document with edits. Only an app that writes nothing
	// unless there are edits needs it.
	Unsaved string `yaml:"unsaved,omitempty"`
	// Workers are parts of the command lines of its processes that have no window, but through which a save passes.
	Workers []string `yaml:"workers,omitempty"`
	// Delay is how long the app may hold back a change to its own settings, which are in Home.Noise.
	Delay time.Duration `yaml:"delay,omitempty"`
}

// Documents says where a running app shows which files it has open.
type Documents string

// The places.
const (
	DocumentsOpenFiles Documents = "open-files" // it holds them open
	DocumentsArguments Documents = "arguments"  // they are on its command line
)

// Home is what a program needs in the guest's home, and what it leaves there. Paths and patterns may start with ~.
type Home struct {
	Files   map[string]string `yaml:"files,omitempty"`   // written before anything starts
	Noise   []string          `yaml:"noise,omitempty"`   // left out of states, unless a task names them
	Secrets []string          `yaml:"secrets,omitempty"` // never in a state
}

// Is reports whether name is the app's id or one of its aliases.
func (a *App) Is(name string) bool {
	return strings.EqualFold(a.ID, name) ||
		slices.ContainsFunc(a.Aliases, func(alias string) bool { return strings.EqualFold(alias, name) })
}

// CanOpen reports whether the file's name says that it is one of the app's.
func (a *App) CanOpen(file string) bool {
	file = strings.ToLower(file)
	return slices.ContainsFunc(a.Opens, func(ending string) bool { return strings.HasSuffix(file, ending) })
}

// Owns reports whether a window of this class is the app's.
func (a *App) Owns(class string) bool {
	return strings.Contains(strings.ToLower(class), strings.ToLower(a.Ready.Class))
}

// NeedsSaving reports whether saving a document with this title would write it.
func (a *App) NeedsSaving(title string) bool {
	matched, err := regexp.MatchString(a.Save.Unsaved, title)
	return matched || err != nil
}

// Shows reports whether a window with this title holds the file.
func (a *App) Shows(title, file string) bool {
	pattern, err := a.titlePattern(file)
	return err == nil && pattern.MatchString(title)
}

func (a *App) titlePattern(file string) (*regexp.Regexp, error) {
	name := strings.ToValidUTF8(path.Base(file), "\uFFFD")
	stem := strings.TrimSuffix(name, path.Ext(name))
	fill := strings.NewReplacer("{name}", regexp.QuoteMeta(name), "{stem}", regexp.QuoteMeta(stem))
	return regexp.Compile(fill.Replace(a.Ready.Title))
}

// Source is the profile as one file that needs no other. The same profile always gives the same bytes.
func (a *App) Source() []byte {
	data, err := yaml.Marshal(a)
	if err != nil {
		panic(err) // an App holds only text, numbers and flags
	}
	return data
}
