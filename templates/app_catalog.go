package templates

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// AppsDir is the folder of app profiles, here and in a task or bundle.
const AppsDir = "apps"

//go:embed apps
var appFiles embed.FS

// Catalog is a set of app profiles. Where two answer to a name or open a file, the earlier wins.
type Catalog []*App

var builtIn = sync.OnceValue(func() Catalog {
	apps, err := readApps(appFiles)
	if err != nil {
		panic(err) // the files are part of the program, and a test reads them
	}
	return apps
})

var desktopHome = sync.OnceValue(func() (home Home) {
	data, err := appFiles.ReadFile("apps/shared/desktop.yaml")
	if err == nil {
		err = decodeStrictly(data, &home)
	}
	if err != nil {
		panic(err) // as in builtIn
	}
	return home
})

// Apps lists the built-in profiles by id.
func Apps() []*App { return slices.Clone(builtIn()) }

// FindApp gives the built-in profile with this id or alias.
func FindApp(idOrAlias string) (*App, bool) { return builtIn().Find(idOrAlias) }

// AppFor gives the built-in profile that opens the file.
func AppFor(file string) (*App, bool) { return builtIn().For(file) }

// DesktopHome is the noise and the secrets that any desktop leaves in its home, whichever apps it runs. Treat it as read-only.
func DesktopHome() Home { return desktopHome() }

// LoadCatalog gives the profiles among a task's own files, then the built-in ones that those do not replace.
func LoadCatalog(taskFiles fs.FS) (Catalog, error) {
	if taskFiles == nil {
		return Apps(), nil
	}
	apps, err := readApps(taskFiles)
	if err != nil {
		return nil, err
	}
	for _, app := range builtIn() {
		if !slices.ContainsFunc(apps, func(own *App) bool { return own.ID == app.ID }) {
			apps = append(apps, app)
		}
	}
	return apps, nil
}

// Find gives the profile with this id or alias.
func (c Catalog) Find(idOrAlias string) (*App, bool) {
	return c.First(func(app *App) bool { return app.Is(idOrAlias) })
}

// For gives the profile that opens the file.
func (c Catalog) For(file string) (*App, bool) {
	return c.First(func(app *App) bool { return app.CanOpen(file) })
}

// First gives the earliest profile that matches.
func (c Catalog) First(matches func(*App) bool) (*App, bool) {
	if i := slices.IndexFunc(c, matches); i >= 0 {
		return c[i], true
	}
	return nil, false
}

// File is where the profile stands in a task or bundle.
func (a *App) File() string { return path.Join(AppsDir, a.ID+".yaml") }

func readApps(files fs.FS) (Catalog, error) {
	entries, err := fs.ReadDir(files, AppsDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var apps Catalog
	var problems []error
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || path.Ext(name) != ".yaml" || strings.HasPrefix(name, ".") {
			continue
		}
		file := path.Join(AppsDir, name)
		app, err := readApp(files, file)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", file, err))
			continue
		}
		apps = append(apps, app)
	}
	return apps, errors.Join(problems...)
}

func readApp(files fs.FS, name string) (*App, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxAppSize+1))
	if err != nil {
		return nil, err
	}
	app, err := ParseApp(data)
	if err == nil && app.File() != name {
		return nil, fmt.Errorf("id: is %q, so the file must be %s", app.ID, app.File())
	}
	return app, err
}
