package translate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"text/template"

	"gopkg.in/yaml.v3"

	"deskstudio/templates"
)

// entry is the translation of one metric or getter. Each text in it is a text/template.
type entry struct {
	Name    string            `yaml:"name"`
	Expr    string            `yaml:"expr"`
	Checks  []check           `yaml:"checks"`  // in place of Name and Expr; one whose expression is empty is left out
	Let     map[string]string `yaml:"let"`     // used through Call.Let
	Ignores []string          `yaml:"ignores"` // keys that the original does not act on either
	Differs string            `yaml:"differs"` // where this says what the original meant, and not what it does
	Like    string            `yaml:"like"`    // another metric, of which this is only another name
}

type check struct {
	Name string `yaml:"name"`
	Expr string `yaml:"expr"`
}

// catalog is all the files of templates/translations.
type catalog struct {
	Getters map[string]entry  `yaml:"getters"`
	Metrics map[string]entry  `yaml:"metrics"`
	Parts   map[string]string `yaml:"parts"` // shared pieces, for {{part "name" VALUE}}

	parsed sync.Map // *template.Template by its text
}

var builtIn = sync.OnceValues(func() (*catalog, error) { return readCatalog(templates.Translations()) })

func readCatalog(files fs.FS) (*catalog, error) {
	all := &catalog{Getters: map[string]entry{}, Metrics: map[string]entry{}, Parts: map[string]string{}}
	names, err := fs.Glob(files, "*.yaml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var one catalog
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		err = errors.Join(decoder.Decode(&one), addAll(all.Getters, one.Getters), addAll(all.Metrics, one.Metrics), addAll(all.Parts, one.Parts))
		if err != nil {
			return nil, fmt.Errorf("translations/%s: %w", name, err)
		}
	}
	return all, nil
}

func addAll[V any](to, from map[string]V) error {
	for name, value := range from {
		if _, taken := to[name]; taken {
			return fmt.Errorf("%s is also in another file", name)
		}
		to[name] = value
	}
	return nil
}

// render fills a template. Templates are ours; what comes from a task is only ever their data.
func (c *catalog) render(text string, data any) (string, error) {
	parsed, ok := c.parsed.Load(text)
	if !ok {
		t, err := template.New("").Option("missingkey=error").Funcs(c.functions()).Parse(text)
		if err != nil {
			return "", err
		}
		parsed, _ = c.parsed.LoadOrStore(text, t)
	}
	var out bytes.Buffer
	err := parsed.(*template.Template).Execute(&out, data)
	if refused := refusal(""); errors.As(err, &refused) {
		err = refused
	}
	return string(bytes.TrimSpace(out.Bytes())), err
}

// Difference is a translation that says what its original meant, and not what it does.
type Difference struct{ Name, How string }

// Known lists the metrics and getters that have a translation, and the differences among them.
func Known() (metrics, getters []string, differences []Difference, err error) {
	c, err := builtIn()
	if err != nil {
		return nil, nil, nil, err
	}
	for _, entries := range []map[string]entry{c.Getters, c.Metrics} {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if how := entries[name].Differs; how != "" {
				differences = append(differences, Difference{name, how})
			}
		}
	}
	return slices.Sorted(maps.Keys(c.Metrics)), slices.Sorted(maps.Keys(c.Getters)), differences, nil
}
