// Package data reads YAML, TOML and INI as maps, lists and scalars, as json does. It imports reader.
package data

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"gopkg.in/ini.v1"
	"gopkg.in/yaml.v3"

	"deskstudio/evaldsl/reader"
)

const (
	maxBytes = 2 << 20
	maxDepth = 1000
	maxKeys  = 10_000 // of one YAML map, whose keys the library compares in pairs
)

var errDepth = errors.New("is nested more than 1000 deep")

func readerOf[Document any](spec reader.Spec, parse func([]byte) (Document, error)) *reader.Reader {
	return reader.New(spec, func(in *reader.Input) (document Document, err error) {
		text, err := in.PlainText(maxBytes)
		if err != nil {
			return document, err
		}
		return parse(text)
	})
}

// YAML is yaml(path).
func YAML() *reader.Reader {
	return readerOf(reader.Spec{
		Name: "yaml", Format: "YAML", Extensions: []string{".yaml", ".yml"},
		Help:    "The value in a YAML file, or a list of them if it has several documents. Keys and dates are text.",
		Example: `yaml("~/compose.yaml").services.web.replicas == 2`,
	}, parseYAML)
}

func parseYAML(text []byte) (any, error) {
	var documents []any
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var node yaml.Node
		var value any
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			if err := prepare(&node, maxDepth); err != nil {
				return nil, err
			}
			err = node.Decode(&value)
		}
		if err != nil {
			return nil, fmt.Errorf("is not valid YAML: %s", strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
		}
		if value != nil {
			documents = append(documents, value)
		}
	}
	switch len(documents) {
	case 0:
		return nil, nil
	case 1:
		return plain(documents[0], maxDepth)
	}
	return plain(documents, maxDepth)
}

// prepare keeps dates as they were written, and looks at the limits.
func prepare(node *yaml.Node, depth int) error {
	switch {
	case depth < 0:
		return errDepth
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*maxKeys:
		return fmt.Errorf("is past the limit of %d keys in one map", maxKeys)
	case node.Tag == "!!timestamp":
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		if err := prepare(child, depth-1); err != nil {
			return err
		}
	}
	return nil
}

// TOML is toml(path).
func TOML() *reader.Reader {
	return readerOf(reader.Spec{
		Name: "toml", Format: "TOML", Extensions: []string{".toml"},
		Help:    "The table in a TOML file. Dates and times are text.",
		Example: `toml("~/pyproject.toml").project.name == "tides"`,
	}, func(text []byte) (any, error) {
		table := map[string]any{}
		if err := toml.Unmarshal(text, &table); err != nil {
			return nil, fmt.Errorf("is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
		}
		return plain(table, maxDepth)
	})
}

// plain leaves only the types that JSON has.
func plain(value any, depth int) (_ any, err error) {
	if depth < 0 {
		return nil, errDepth
	}
	switch v := value.(type) {
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = plain(v[i], depth-1)
		}
	case map[string]any:
		for key, item := range v {
			if v[key], err = plain(item, depth-1); err != nil {
				break
			}
		}
	case map[any]any:
		named := make(map[string]any, len(v))
		for key, item := range v {
			named[fmt.Sprint(key)] = item
		}
		if len(named) < len(v) {
			return nil, errors.New("has two keys that read as the same text")
		}
		return plain(named, depth)
	case int64:
		return int(v), nil
	case uint64:
		return float64(v), nil
	case float64:
		if math.IsNaN(v) { // which would not equal itself
			return "nan", nil
		}
	case time.Time:
		return v.Format(time.RFC3339Nano), nil
	case fmt.Stringer:
		return v.String(), nil
	}
	return value, err
}

// INI is ini(path).
func INI() *reader.Reader {
	return readerOf(reader.Spec{
		Name: "ini", Format: "an INI file", Extensions: []string{".ini", ".desktop", ".service", ".timer"},
		Help:    `Text by section and key, as in .ini, .desktop and systemd files. Keys above any section are under "". Of a repeated key, the last counts.`,
		Example: `ini("~/Desktop/tides.desktop")["Desktop Entry"]["Name"] == "Tides"`,
	}, parseINI)
}

func parseINI(text []byte) (map[string]map[string]string, error) {
	const above = "\x00" // the library's own name for it, DEFAULT, is one that files use
	if bytes.Count(text, []byte("\n")) > 5*maxKeys {
		return nil, fmt.Errorf("is past the limit of %d lines", 5*maxKeys)
	}
	options := ini.LoadOptions{IgnoreInlineComment: true, AllowBooleanKeys: true, PreserveSurroundedQuote: true}
	file, err := ini.LoadSources(options, append([]byte("["+above+"]\n"), text...))
	if err != nil {
		return nil, fmt.Errorf("is not a valid INI file: %s", strings.TrimSpace(err.Error()))
	}
	sections := map[string]map[string]string{}
	for _, section := range file.Sections() {
		if name, keys := section.Name(), section.KeysHash(); len(keys) > 0 || name != above && name != ini.DefaultSection {
			sections[strings.TrimPrefix(name, above)] = keys
		}
	}
	return sections, nil
}
