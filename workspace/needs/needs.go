// Package needs tells, without running any of it, what a task's setup would find missing on a desktop.
// It may import model, templates, vmctl and runner.
package needs

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/templates"
)

// Kind is the sort of thing that is lacking.
type Kind int

// The kinds.
const (
	Asset      Kind = iota // a file of the task
	Download               // an asset that has not been fetched
	Network                // the task browses, and has not asked for a network
	Program                // on the desktop
	Profile                // of an app
	Conversion             // of another tool's step
)

// Lack is one thing that keeps a task from running.
type Lack struct {
	Kind    Kind
	Field   string // as in a model.Problem
	Message string
	Step    model.SetupStep
}

// Lacks lists what the task's setup and finish need and would not find. A nil Desktop is taken to have every program.
func (d *Desktop) Lacks(ctx context.Context, pack *model.TaskPack) ([]Lack, error) {
	catalog, err := templates.LoadCatalog(pack.Files)
	if err != nil {
		return nil, err
	}
	var lacks []Lack
	var field string
	var step model.SetupStep
	lack := func(kind Kind, format string, args ...any) {
		message := fmt.Sprintf(format, args...)
		if !slices.ContainsFunc(lacks, func(l Lack) bool { return l.Message == message }) {
			lacks = append(lacks, Lack{Kind: kind, Field: field, Message: message, Step: step})
		}
	}
	// probe keeps the first error for the end.
	probe := func(test string) bool {
		has, probeErr := d.has(ctx, test)
		err = cmp.Or(err, probeErr)
		return has
	}
	needApp := func(name string, app *templates.App, known bool) {
		if !known {
			lack(Profile, "there is no app profile for %s", name)
		} else if slices.ContainsFunc(app.Programs, func(p string) bool { return !probe(programTest(p)) }) {
			lack(Program, "the desktop lacks %s; install %s", app.Name, strings.Join(app.Packages, " "))
		}
	}

	field = "apps"
	for _, name := range pack.Task.Apps {
		app, known := catalog.Find(name)
		needApp(fmt.Sprintf("%q", name), app, known)
	}
	var made []string // what earlier steps have put in the guest
	for field, step = range pack.Task.Steps() {
		switch {
		case step.App != "":
			app, known := catalog.Find(step.App)
			needApp(fmt.Sprintf("%q", step.App), app, known)
		case step.Kind == model.SetupOpen:
			app, known := catalog.For(step.Path)
			needApp(path.Base(step.Path), app, known)
		case step.Kind == model.SetupCopy:
			if _, err := fs.Stat(pack.Files, path.Clean(step.From)); err != nil && step.URL != "" {
				lack(Download, "%s has not been fetched from %s", step.From, step.URL)
			} else if err != nil {
				lack(Asset, "the asset %s is missing", step.From)
			}
		case step.Kind == model.SetupTabs:
			app, known := catalog.First(func(app *templates.App) bool { return app.Tabs != "" })
			needApp("a browser", app, known)
			if i := slices.IndexFunc(step.URLs, isRemote); i >= 0 && !pack.Task.Network {
				lack(Network, "it opens %s, and has no network", step.URLs[i])
			}
		case step.Kind == model.SetupForeign:
			lack(Conversion, "the step has no translation: %.200s", step.Text)
		case step.Command != "":
			for _, need := range commandNeeds(step.Command) {
				if !slices.Contains(made, model.GuestPath(need.name)) && !probe(need.test) {
					lack(Program, "the desktop lacks %s", need.name)
					break
				}
			}
		}
		made = append(made, model.GuestPath(step.Path))
	}
	return lacks, err
}

func isRemote(address string) bool {
	if !strings.Contains(address, ":") && !strings.HasPrefix(address, "/") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	return err == nil && strings.HasPrefix(u.Scheme, "http") && !slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, u.Hostname())
}
