package desktops

import (
	"context"
	"errors"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// job is slow work in a dialog, with a notice that names its stage and then its outcome.
type job struct {
	shell  kit.Shell
	dialog *kit.Dialog
	notice *fyne.Container
	cancel context.CancelFunc // nil while nothing runs
	runs   int
}

func newJob(shell kit.Shell) *job {
	j := &job{shell: shell, notice: kit.Column(0)}
	j.notice.Hidden = true
	return j
}

// in has the dialog's Cancel end the work too.
func (j *job) in(dialog *kit.Dialog) {
	j.dialog = dialog
	dialog.Cancel.OnTapped = func() {
		j.clear()
		dialog.Close()
	}
}

// clear ends any work, and takes the notice away.
func (j *job) clear() {
	if j.runs++; j.cancel != nil {
		j.cancel()
	}
	if j.cancel = nil; j.notice.Visible() {
		j.notice.Hide()
		j.dialog.Refresh()
	}
}

func (j *job) say(icon theme.Icon, color fyne.ThemeColorName, text string, actions ...fyne.CanvasObject) {
	kit.SetObjects(j.notice, kit.Notice(icon, color, kit.Label(text).Lines(6), actions...))
	j.notice.Show()
	j.dialog.Refresh()
}

// start replaces any work in progress. Work gives the words for its success.
func (j *job) start(work func(ctx context.Context, progress func(stage string)) (string, error)) {
	j.clear()
	stopped, cancel := context.WithCancel(context.Background())
	j.cancel = cancel
	run, stop := j.runs, kit.NewButton("Stop", theme.IconStop, j.clear)
	var stage atomic.Value
	stage.Store("starting")
	show := func() {
		if j.runs == run {
			j.say(theme.IconBusy, theme.Accent, kit.Capital(stage.Load().(string))+"…", stop)
		}
	}
	show()
	changed := kit.Coalesce(show)
	var outcome string
	var err error
	j.shell.Go(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, cancel)()
		outcome, err = work(stopped, func(name string) { stage.Store(name); changed() })
		return nil
	}, func() {
		if j.runs != run {
			return
		}
		switch j.clear(); {
		case err == nil:
			j.say(theme.IconPass, theme.Success, outcome)
		case !errors.Is(err, context.Canceled):
			j.say(theme.IconFail, theme.Danger, kit.Capital(err.Error()),
				kit.IconButton(theme.IconCopy, "Copy the message", func() { fyne.CurrentApp().Clipboard().SetContent(err.Error()) }))
		}
	})
}
