// Package vscode reads the user's settings, key bindings and extensions of VS Code or code-server.
// It imports model, facts, fault, jsonc and reader.
package vscode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/jsonc"
	"deskstudio/model"
)

// Editor is what the user has set up.
type Editor struct {
	Settings    facts.Lazy[map[string]any]        `expr:"settings" help:"The user's settings.json, by keys such as \"editor.fontSize\". It is empty while there is none."`
	Keybindings facts.Lazy[[]*Keybinding]         `expr:"keybindings" help:"The user's own key bindings, in order."`
	Extensions  facts.Lazy[map[string]*Extension] `expr:"extensions" help:"The installed extensions, by \"publisher.name\" in lower case."`
}

// Keybinding is an entry of keybindings.json.
type Keybinding struct {
	Key     string `expr:"key" help:"In lower case, with modifiers in the order ctrl, shift, alt, meta."`
	Command string `expr:"command" help:"The command; with a - in front, the default binding is taken away."`
	When    string `expr:"when" fact:"sparse" help:"The condition, with single spaces, or empty."`
	Args    any    `expr:"args" fact:"sparse" help:"What the command is given, or nil."`
}

// Extension is an installed extension.
type Extension struct {
	Version string `expr:"version" fact:"incidental" help:"Its version."`
}

type place struct{ user, extensions string }

// places are those of code, which the built-in profile gives code-server too, and code-server's own.
var places = []place{
	{model.Home + "/.config/Code/User", model.Home + "/.vscode/extensions"},
	{model.Home + "/.local/share/code-server/User", model.Home + "/.local/share/code-server/extensions"},
}

// Reader is vscode().
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "vscode", Subject: reader.Desktop,
		Help:    "The user's set-up of VS Code, or else of code-server.",
		Example: `vscode().settings["editor.fontSize"] == 16`,
	}, func(in *reader.Input) (*Editor, error) {
		for _, p := range places {
			if _, err := in.State.Stat(p.user); err == nil {
				return p.read(in), nil
			} else if err = reader.StateError(err); !fault.IsAbsent(err) {
				return nil, err
			}
		}
		return nil, fault.Absent("has no settings folder: %s does not exist", model.ShortPath(places[0].user))
	})
}

func (p place) read(in *reader.Input) *Editor {
	return &Editor{
		Settings:    facts.NewLazy(func() (map[string]any, error) { return p.settings(in) }),
		Keybindings: facts.NewLazy(func() ([]*Keybinding, error) { return p.keybindings(in) }),
		Extensions:  facts.NewLazy(func() (map[string]*Extension, error) { return p.installed(in) }),
	}
}

func (p place) settings(in *reader.Input) (map[string]any, error) {
	value, err := jsonc.Settings(in, p.user+"/settings.json")
	settings, ok := value.(map[string]any)
	if value != nil && !ok {
		return nil, errors.New("cannot be read: settings.json holds no object")
	}
	return settings, err
}

func (p place) keybindings(in *reader.Input) ([]*Keybinding, error) {
	value, err := jsonc.Settings(in, p.user+"/keybindings.json")
	entries, ok := value.([]any)
	if value != nil && !ok {
		return nil, errors.New("cannot be read: keybindings.json holds no list")
	}
	bindings := []*Keybinding{}
	for _, entry := range entries {
		fields, _ := entry.(map[string]any)
		text := func(name string) string { s, _ := fields[name].(string); return s }
		bindings = append(bindings, &Keybinding{
			Key: spellKeys(text("key")), Command: text("command"), Args: fields["args"],
			When: strings.Join(strings.Fields(text("when")), " "),
		})
	}
	return bindings, err
}

func spellKeys(keys string) string {
	modifiers := []string{"ctrl", "shift", "alt", "meta"}
	chords := strings.Fields(strings.NewReplacer("cmd+", "meta+", "win+", "meta+").Replace(strings.ToLower(keys)))
	for i, chord := range chords {
		parts := strings.Split(chord, "+")
		slices.SortStableFunc(parts[:len(parts)-1], func(a, b string) int {
			return slices.Index(modifiers, a) - slices.Index(modifiers, b)
		})
		chords[i] = strings.Join(parts, "+")
	}
	return strings.Join(chords, " ")
}

func (p place) installed(in *reader.Input) (map[string]*Extension, error) {
	value, err := jsonc.Settings(in, p.extensions+"/extensions.json")
	if err != nil {
		return nil, err
	}
	var entries []struct {
		Identifier struct{ ID string }
		Version    string
	}
	if err := jsonc.Into(value, &entries); err != nil {
		return nil, fmt.Errorf("extensions.json %w", err)
	}
	extensions := map[string]*Extension{}
	for _, e := range entries {
		extensions[strings.ToLower(e.Identifier.ID)] = &Extension{e.Version}
	}
	return extensions, nil
}
