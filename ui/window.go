package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/ui/author"
	"deskstudio/ui/kit"
	"deskstudio/ui/library"
	"deskstudio/ui/review"
	"deskstudio/ui/runs"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// view is what the rail switches between. Show and Hide say when it comes and goes.
type view interface {
	Content() fyne.CanvasObject
	Show()
	Hide()
}

type window struct {
	host    *kit.Host
	rail    *rail
	library *library.View
	author  *author.View
	review  *review.View
	runs    *runs.View
	quit    func()
}

func newWindow(host *kit.Host, opts Options, quit func()) *window {
	w := &window{host: host, quit: quit}
	w.author = author.New(host, opts.Workspace, opts.Provider)
	w.author.Desktop = cmp.Or(opts.Desktop, w.author.Desktop)
	w.library = library.New(host, opts.Workspace, w.author)
	w.review = review.New(host, opts.Workspace, w.author.Provider)
	w.review.OnOpen = func() { w.rail.show(w.review) }
	w.runs = runs.New(host, opts.Workspace, w.author.Provider, opts.Players)
	w.runs.OnOpen = func(e workspace.Episode) { w.review.OpenEpisode(e.Dir, e.Result) }
	w.rail = newRail(host, []place{
		{"Library", theme.IconLibrary, w.library},
		{"Author", theme.IconEdit, w.author},
		{"Review", theme.IconShield, w.review},
		{"Runs", theme.IconPlay, w.runs},
	})
	w.author.OnOpen = func(dir string) {
		w.library.Select(dir)
		w.rail.show(w.author)
	}
	w.author.OnBrowse = func() { w.rail.show(w.library) }
	w.author.OnCreate = w.library.Create
	w.author.OnTitle = w.setTitle
	host.SetContent(container.NewStack(kit.Panel(theme.Content, nil), w.rail.content))

	host.Bind("ctrl+n", nil, w.library.Create)
	host.Bind("ctrl+q", nil, w.close)
	host.Window().SetCloseIntercept(w.close)
	w.restoreSize()
	w.rail.show(w.library)
	if opts.Task != "" {
		w.author.Open(opts.Task)
	}
	return w
}

func (w *window) setTitle(task string) {
	if task != "" {
		task += " - "
	}
	w.host.Window().SetTitle(task + title)
}

func (w *window) restoreSize() {
	saved := fyne.CurrentApp().Preferences()
	w.host.Window().Resize(fyne.NewSize(
		float32(saved.FloatWithFallback("window.width", 1280)), float32(saved.FloatWithFallback("window.height", 800))))
}

// close quits once the open task is safe on disk.
func (w *window) close() {
	size, saved := w.host.Window().Canvas().Size(), fyne.CurrentApp().Preferences()
	saved.SetFloat("window.width", float64(size.Width))
	saved.SetFloat("window.height", float64(size.Height))
	w.author.Close(w.quit)
}

// shutDown ends all that is still running, after the window has gone.
func (w *window) shutDown() error {
	defer w.host.Close()
	return w.author.ShutDown()
}
