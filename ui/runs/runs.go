// Package runs is the view that starts, watches and stops batches of episodes, and lists their results.
// It imports the kit and workspace, and no other view.
package runs

import (
	"context"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/runner"
	"deskstudio/runner/report"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// Players gives the agent and the user's side that the command line would call by these names.
type Players func(agent, protocol, user string) (runner.Agent, runner.Conduct, error)

// openedFolders is the preference that lists the folders of results from outside the workspace.
const openedFolders = "runs.folders"

// View is the Runs view.
type View struct {
	// OnOpen shows an episode in Review.
	OnOpen func(workspace.Episode)

	shell     kit.Shell
	workspace *workspace.Workspace
	provider  func() vmctl.Provider
	players   Players

	batches  []workspace.Batch
	selected string // a batch's folder
	listing  kit.Latest[[]workspace.Batch]
	running  *running
	visible  bool

	start          *kit.Button
	list           *widget.List
	batch          *batchPane
	browser, empty fyne.CanvasObject
	content        fyne.CanvasObject
}

// New returns the Runs view of w. Each batch runs on the desktop that provider gives when it starts.
func New(shell kit.Shell, w *workspace.Workspace, provider func() vmctl.Provider, players Players) *View {
	v := &View{shell: shell, workspace: w, provider: provider, players: players}
	v.start = kit.NewButton("", "", v.startOrStop).WithKeys(shell, "f5")
	v.list = widget.NewList(
		func() int { return len(v.batches) },
		func() fyne.CanvasObject { return kit.NewRow() },
		func(i int, item fyne.CanvasObject) { item.(*kit.Row).Set(v.rowOf(v.batches[i])) })
	v.list.HideSeparators = true
	v.list.OnSelected = func(i int) {
		v.selected = v.batches[i].Dir
		v.batch.show(v.batches[i])
		v.releaseKeys(v.list)
	}
	v.batch = newBatchPane(v)

	v.browser = kit.HSplit("runs", 0.28, kit.Sized(260, 0, kit.Pad(6, 6, v.list)), kit.Sized(560, 0, v.batch.content))
	v.empty = kit.Empty(theme.IconPlay, "No runs yet",
		"Run an agent on your tasks, each on a fresh desktop, and see where it went wrong.",
		kit.NewButton("Start the first run", theme.IconPlay, v.startOrStop).As(kit.Primary))
	open := kit.NewButton("Open results", theme.IconFolder, v.askFolder).WithKeys(shell, "ctrl+o")
	v.content = kit.Titled(kit.TopBar(kit.Title("Runs"), kit.Spacer(), open, v.start), container.NewStack(v.browser, v.empty))
	v.refresh()
	return v
}

// Content is the view's widgets.
func (v *View) Content() fyne.CanvasObject { return v.content }

// Show brings the list up to date.
func (v *View) Show() {
	v.visible = true
	v.reload()
}

// Hide stops drawing the desktop that is being watched. A batch goes on.
func (v *View) Hide() {
	v.visible = false
	v.refresh()
}

func (v *View) reload() {
	others := fyne.CurrentApp().Preferences().StringList(openedFolders)
	v.listing.Load(func(context.Context) ([]workspace.Batch, error) { return v.workspace.Batches(others) },
		func(batches []workspace.Batch, err error) {
			v.shell.Fail(err)
			v.batches = batches
			v.refresh()
		})
}

// releaseKeys takes the keyboard from a list that was clicked, which would swallow the window's shortcuts.
func (v *View) releaseKeys(list *widget.List) {
	if canvas := v.shell.Window().Canvas(); canvas.Focused() == list {
		canvas.Unfocus()
	}
}

func (v *View) isRunning(dir string) bool { return v.running != nil && v.running.batch.Dir == dir }

func (v *View) refresh() {
	if v.running != nil {
		v.batches = slices.DeleteFunc(v.batches, func(b workspace.Batch) bool { return v.isRunning(b.Dir) })
		v.batches = slices.Insert(v.batches, 0, v.running.batch)
	}
	switch {
	case v.running != nil:
		v.start.Set("Stop", theme.IconStop, kit.Normal)
	case len(v.batches) == 0:
		v.start.Set("New run", theme.IconPlay, kit.Normal)
	default:
		v.start.Set("New run", theme.IconPlay, kit.Primary)
	}
	kit.SetVisible(v.empty, len(v.batches) == 0)
	kit.SetVisible(v.browser, len(v.batches) > 0)
	v.list.Refresh()
	if len(v.batches) > 0 {
		i := max(slices.IndexFunc(v.batches, func(b workspace.Batch) bool { return b.Dir == v.selected }), 0)
		v.list.Select(i)
		v.list.OnSelected(i)
	}
}

func (v *View) rowOf(b workspace.Batch) kit.RowData {
	if v.isRunning(b.Dir) {
		return kit.RowData{Icon: theme.IconBusy, Color: theme.Accent, Title: v.running.agent, Detail: v.running.count()}
	}
	row := kit.RowData{Icon: theme.IconPlay, Title: filepath.Base(b.Dir), Trailing: b.Modified.Format("2 Jan 15:04")}
	if agents := report.Summarise(b.Results).Agents; len(agents) == 1 {
		row.Title, row.Detail = agents[0].Name, agents[0].Overall.Headline()
	} else {
		row.Detail = kit.Count(len(agents), "agent") + ", " + kit.Count(len(b.Results), "episode")
	}
	return row
}

func (v *View) askFolder() {
	path := kit.NewEntry("/path/to/results")
	hint := kit.Caption("A folder that studio run wrote, or one with DeskCraft's results anywhere below it.").Wrap()
	kit.NewDialog(v.shell, "Open results", kit.Column(8, kit.Field("Folder", path), hint), "Open", func() error {
		dir, err := filepath.Abs(path.Text)
		given := dir
		v.shell.Go(func(ctx context.Context) (err error) {
			dir, err = v.workspace.OpenResults(ctx, dir)
			return err
		}, func() {
			saved := fyne.CurrentApp().Preferences()
			if known := saved.StringList(openedFolders); dir == given && !slices.Contains(known, dir) {
				saved.SetStringList(openedFolders, append(known, dir))
			}
			v.selected = dir
			v.reload()
		})
		return err
	}).Open(path)
}
