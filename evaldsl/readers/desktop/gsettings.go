package desktop

import (
	"errors"
	"fmt"
	"strings"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/outside"
	"deskstudio/model"
)

func settingsKey(schema string) model.ReadingKey {
	return model.ReadingKey{Kind: model.ReadingLive, Arg: "LC_ALL=C.UTF-8 gsettings list-recursively " + outside.Quote(schema)}
}

// Settings is gsettings(schema).
func Settings() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "gsettings", Param: "schema", Subject: reader.Text,
		Help:     "The keys of a GSettings schema, or of SCHEMA:PATH, with typed values: uint32 300 is the number 300. They exist only if they were captured.",
		Example:  `gsettings("org.gnome.desktop.session")["idle-delay"] == 300`,
		Readings: func(schema string) []model.ReadingKey { return []model.ReadingKey{settingsKey(schema)} },
	}, readSettings)
}

func readSettings(in *reader.Input) (map[string]any, error) {
	const notFound = 127
	r, err := in.Reading(settingsKey(in.Arg))
	switch {
	case err != nil:
		return nil, err
	case r.Code == notFound:
		return nil, fault.Undecided(errors.New("cannot be read without gsettings on the desktop: install the package libglib2.0-bin"))
	case r.Code != 0: // no agent can take a schema away
		return nil, fault.Undecided(fmt.Errorf("cannot be read: %s", outside.LastLine(r.Stderr)))
	}
	schema, _, _ := strings.Cut(in.Arg, ":")
	settings := map[string]any{}
	for line := range strings.Lines(string(r.Stdout)) {
		if rest, own := strings.CutPrefix(line, schema+" "); own { // the others are of the schemas below it
			key, text, _ := strings.Cut(rest, " ")
			if settings[key], err = ParseVariant(text); err != nil {
				return nil, fmt.Errorf("has a key, %s, that %w", key, err)
			}
		}
	}
	return settings, nil
}
