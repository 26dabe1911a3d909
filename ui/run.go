// Package ui is the studio's window: a rail, and the views that it switches between.
// It may import every package but cmd, and holds no logic that the command line would also need.
package ui

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"deskstudio/ui/kit"
	"deskstudio/ui/runs"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

const (
	appID = "deskstudio"
	title = "Desk Studio"
)

// Options says what the window opens on.
type Options struct {
	Workspace *workspace.Workspace
	Task      string // a task's folder, or "" for the library
	Provider  vmctl.Provider
	Desktop   string // its name, if that is not its kind
	Players   runs.Players
}

// Run shows the window until it is closed. It must be called from the main goroutine.
func Run(opts Options) (err error) {
	const advice = "run it from a desktop session, or use a subcommand (studio --help)"
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("the window needs a display, and DISPLAY is not set: " + advice)
	}
	app.SetMetadata(fyne.AppMetadata{ID: appID, Name: title, Icon: theme.AppIcon(), Migrations: map[string]bool{"fyneDo": true}})
	a := app.NewWithID(appID)
	a.Settings().SetTheme(theme.New(theme.Saved(a)))
	if runtime.GOOS != "darwin" { // where Fyne needs its own settings back
		fyne.SetCurrentApp(stillApp{a})
	}
	native, err := create(a)
	if err != nil {
		return fmt.Errorf("cannot open a window on the display %q: %s", os.Getenv("DISPLAY"), advice)
	}
	w := newWindow(kit.NewHost(native), opts, a.Quit)
	native.ShowAndRun()
	// A signal ends the loop without asking the window.
	return w.shutDown()
}

// create turns the panic of a display that does not answer into an error.
func create(a fyne.App) (window fyne.Window, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	return a.NewWindow(title), nil
}

// stillApp turns animations off. A blinking caret would repaint the whole window for as long as an entry has the focus.
type stillApp struct{ fyne.App }

func (a stillApp) Settings() fyne.Settings { return stillSettings{a.App.Settings()} }

type stillSettings struct{ fyne.Settings }

func (stillSettings) ShowAnimations() bool { return false }
