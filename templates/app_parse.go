package templates

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"
)

// MaxAppSize is the largest profile that is read.
const MaxAppSize = 1 << 20

var appID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)

// ParseApp reads an app profile, which may come from a stranger. It reports every problem at once.
func ParseApp(data []byte) (*App, error) {
	if len(data) > MaxAppSize {
		return nil, fmt.Errorf("an app profile may have %d bytes at most", MaxAppSize)
	}
	// A newer file may hold keys that this build does not know, so its version is looked at first.
	var head struct {
		Format  int
		Extends string
	}
	if err := yaml.Unmarshal(data, &head); err != nil {
		return nil, err
	}
	if head.Format > AppFormat {
		return nil, fmt.Errorf("format: %d is newer than this studio reads (%d); update the studio", head.Format, AppFormat)
	}
	app := new(App)
	if head.Extends != "" {
		shared, err := appFiles.ReadFile("apps/shared/" + head.Extends + ".yaml")
		if err != nil {
			return nil, fmt.Errorf("extends: there are no shared settings called %q", head.Extends)
		}
		if err := app.overlay(shared); err != nil {
			return nil, err
		}
	}
	if err := app.overlay(data); err != nil {
		return nil, err
	}
	app.Extends = ""
	if err := app.validate(); err != nil {
		return nil, err
	}
	return app, nil
}

// overlay reads a file over what the app has so far. Single values are replaced; lists and files are added to.
func (a *App) overlay(data []byte) error {
	lists := []*[]string{
		&a.Aliases, &a.Packages, &a.Programs, &a.Opens, &a.Operations, &a.Save.Busy, &a.Home.Noise, &a.Home.Secrets,
	}
	inherited := make([][]string, len(lists))
	for i, list := range lists {
		inherited[i], *list = *list, nil
	}
	if err := decodeStrictly(data, a); err != nil {
		return err
	}
	for i, list := range lists {
		*list = slices.Concat(inherited[i], *list)
	}
	return nil
}

func decodeStrictly(data []byte, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(into); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

func (a *App) validate() error {
	var problems []error
	need := func(ok bool, format string, args ...any) {
		if !ok {
			problems = append(problems, fmt.Errorf(format, args...))
		}
	}
	need(a.Format == AppFormat, "format: must be %d, not %d", AppFormat, a.Format)
	need(appID.MatchString(a.ID), "id: %q must be lower-case letters, digits, - and _", a.ID)
	need(a.Name != "", "name: is missing")
	need(a.Launch != "", "launch: is missing")
	need(a.Ready.Class != "", "ready.class: is missing")
	need(len(a.Opens) == 0 || a.Open != "", "open: is missing, although the app opens files")
	need(a.Open == "" || a.Ready.Title != "", "ready.title: is missing, although the app opens files")
	need(a.Save.Delay >= 0 && a.Save.Delay <= time.Minute, "save.delay: must be a minute at most, not %s", a.Save.Delay)
	_, err := a.titlePattern("name")
	need(err == nil, "ready.title: %v", err)
	need(slices.Contains([]Documents{"", DocumentsOpenFiles, DocumentsArguments}, a.Documents),
		"documents: must be %s or %s, not %q", DocumentsOpenFiles, DocumentsArguments, a.Documents)
	for _, pattern := range slices.Concat(a.Save.Busy, a.Home.Noise, a.Home.Secrets) {
		need(doublestar.ValidatePattern(pattern), "%q is not a valid pattern", pattern)
	}
	return errors.Join(problems...)
}
