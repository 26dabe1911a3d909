// Package review is the view in which a task's checks are held against its runs and agents' episodes, and signed off.
// It imports the kit, the shared widgets, runner and workspace, and no other view.
package review

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// View is the Review view: a list of tasks, or one task's dossier.
type View struct {
	OnOpen func() // a task or an episode has been opened, and the view should be shown

	shell     kit.Shell
	workspace *workspace.Workspace
	provider  func() vmctl.Provider

	load      func(context.Context, vmctl.Provider) (*workspace.Dossier, error) // nil while the list is showing
	loading   kit.Latest[*workspace.Dossier]
	dossier   *workspace.Dossier
	visible   bool
	watched   string
	stopWatch context.CancelFunc
	drafts    map[string]string // by task folder, what was typed and not submitted

	picker                *picker
	desk                  *desk
	title                 *kit.Text
	level                 *kit.Chip
	status                *kit.Status
	comment, ask, approve *kit.Button
	body, stage           *fyne.Container
	page                  fyne.CanvasObject
}

// New returns the view. The provider gives the desktop for checks that run a command.
func New(shell kit.Shell, w *workspace.Workspace, provider func() vmctl.Provider) *View {
	v := &View{
		OnOpen: func() {}, shell: shell, workspace: w, provider: provider, stopWatch: func() {}, drafts: map[string]string{},
		title: kit.Title("").UpTo(380), level: kit.NewChip("", theme.Accent), status: kit.NewStatus("", theme.Muted, ""),
		body: container.NewStack(),
	}
	v.picker, v.desk = newPicker(v), newDesk(v)
	button := func(text string, icon theme.Icon, decision model.Decision) *kit.Button {
		return kit.NewButton(text, icon, func() { v.decide(decision) })
	}
	v.comment = button("Comment", theme.IconMessage, model.Comment).WithTip("Comment on what is selected").WithKeys(shell, "ctrl+m")
	v.ask = button("Ask for changes", theme.IconFlag, model.AskChanges)
	v.approve = button("Approve", theme.IconShield, model.Approve).As(kit.Primary).WithTip("Approve the task as it is now").WithKeys(shell, "ctrl+return")
	back := kit.IconButton(theme.IconChevronLeft, "All tasks", v.browse).WithKeys(shell, "ctrl+w")
	v.page = kit.Titled(kit.TopBar(back, v.title, v.level, kit.Pad(4, 0, v.status), kit.Spacer(), v.comment, v.ask, v.approve), v.body)
	v.stage = container.NewStack(v.picker.content)
	return v
}

// Content is the view's widgets.
func (v *View) Content() fyne.CanvasObject { return v.stage }

// Show brings the view up to date.
func (v *View) Show() {
	v.visible = true
	v.reload()
}

// Hide stops judging, since a task that is being edited changes with every key.
func (v *View) Hide() {
	v.visible = false
	v.loading.Cancel()
	v.picker.listing.Cancel()
	v.desk.stop()
	v.watch("")
}

// Open shows the task in dir, at the first run that is not judged as it is marked.
func (v *View) Open(dir string) {
	v.picker.selected = dir
	v.open(func(ctx context.Context, provider vmctl.Provider) (*workspace.Dossier, error) {
		return workspace.OpenDossier(ctx, dir, provider)
	})
}

// OpenEpisode shows an agent's episode from the folder of results dir, at its failure.
func (v *View) OpenEpisode(dir string, result runner.Result) {
	v.open(func(ctx context.Context, provider vmctl.Provider) (*workspace.Dossier, error) {
		return v.workspace.OpenEpisode(ctx, dir, result, provider)
	})
}

func (v *View) open(load func(context.Context, vmctl.Provider) (*workspace.Dossier, error)) {
	v.shell.Window().Canvas().Unfocus()
	v.load = load
	v.setDossier(nil, container.NewCenter(kit.NewStatus(theme.IconBusy, theme.Muted, "Judging the runs")))
	kit.SetObjects(v.stage, v.page)
	v.reload()
	v.OnOpen()
}

func (v *View) browse() {
	v.load = nil
	v.loading.Cancel()
	v.setDossier(nil, container.NewStack())
	v.watch("")
	kit.SetObjects(v.stage, v.picker.content)
	v.reload()
}

func (v *View) reload() {
	switch load, provider := v.load, v.provider(); {
	case !v.visible:
	case load == nil:
		v.picker.reload()
	default:
		v.loading.Load(func(ctx context.Context) (*workspace.Dossier, error) { return load(ctx, provider) }, v.loaded)
	}
}

func (v *View) loaded(d *workspace.Dossier, err error) {
	if err != nil {
		v.setDossier(nil, kit.Empty(theme.IconWarning, "This cannot be reviewed", err.Error(), kit.NewButton("Try again", theme.IconReset, v.reload)))
		return
	}
	v.watch(d.Dir)
	v.setDossier(d, v.desk.content)
}

func (v *View) setDossier(d *workspace.Dossier, body fyne.CanvasObject) {
	before := v.dossier
	if v.dossier = d; d == nil {
		d = &workspace.Dossier{Task: &model.Task{ID: "Review"}}
	}
	v.title.SetText(d.Task.ID)
	v.level.Set(d.Task.Level, theme.Accent)
	v.status.Set(report.Review(d.Status))
	v.status.Hidden = d.Dir == ""
	for _, button := range []*kit.Button{v.comment, v.ask, v.approve} {
		button.SetEnabled(d.Digest != "")
	}
	if !slices.Contains(v.body.Objects, body) {
		v.body.Objects = []fyne.CanvasObject{body}
	}
	if v.dossier == nil {
		v.desk.stop()
	} else {
		v.desk.set(d, before != nil)
	}
	v.page.Refresh()
}

// watch follows the task in dir, and no other.
func (v *View) watch(dir string) {
	if dir == v.watched {
		return
	}
	v.stopWatch()
	if v.watched = dir; dir == "" {
		return
	}
	watching, stop := context.WithCancel(context.Background())
	v.stopWatch = stop
	changed := kit.Coalesce(v.reload)
	v.shell.Go(func(ctx context.Context) error {
		defer stop()
		defer context.AfterFunc(ctx, stop)()
		if err := workspace.WatchTask(watching, dir, changed); err != nil {
			return err
		}
		<-watching.Done()
		return nil
	}, nil)
}
