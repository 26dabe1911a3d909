package changes

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"deskstudio/templates"
	"deskstudio/ui/author/scope"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// noise is the panel's foot, which offers to learn what the apps change merely by saving.
type noise struct {
	scope       *scope.Scope
	cancel      context.CancelFunc // while it is being learnt
	hint        *kit.Text
	learn, stop *kit.Button
	content     fyne.CanvasObject
}

func newNoise(s *scope.Scope) *noise {
	n := &noise{scope: s, hint: kit.Caption("").Lines(3)}
	n.learn = kit.NewButton("", "", n.begin).WithTip("Open and save the files with no edit, on a desktop of their own")
	n.stop = kit.NewButton("Stop", theme.IconStop, func() { n.cancel() })
	n.content = kit.Column(0, kit.Rule(), kit.Pad(12, 8, kit.Line(theme.Gap, kit.Grow(n.hint), n.learn, n.stop)))
	return n
}

// show reports whether the foot looks different now.
func (n *noise) show(found *workspace.Suggestions) bool {
	learning, was, said := n.cancel != nil, n.content.Visible(), n.hint.Text
	offered := found != nil && slices.ContainsFunc(found.Items, func(item workspace.Suggestion) bool {
		_, opens := templates.AppFor(item.File)
		return opens
	})
	switch {
	case learning:
		n.hint.SetText("Saving the files with no edit…")
	case offered && found.NoiseKnown:
		n.hint.SetText("The app's noise is known.")
		n.learn.Set("Learn again", "", kit.Quiet)
	default:
		n.hint.SetText("Saving changes files too.")
		n.learn.Set("Learn the app's noise", "", kit.Normal)
	}
	state := n.scope.Desk.Status().State
	n.learn.SetEnabled(state != workspace.DeskBusy && state != workspace.DeskStarting)
	kit.SetVisible(n.learn, !learning)
	kit.SetVisible(n.stop, learning)
	kit.SetVisible(n.content, learning || offered)
	return was != n.content.Visible() || said != n.hint.Text
}

func (n *noise) begin() {
	s, desk := n.scope, n.scope.Desk
	stopped, cancel := context.WithCancel(context.Background())
	n.cancel = cancel
	s.OnChange()
	var err error
	s.Shell.Go(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, cancel)()
		err = desk.LearnNoise(stopped)
		return nil
	}, func() {
		if err == nil {
			s.Shell.Toast("Learnt the app's noise. Drafts now leave it out.")
		} else if stopped.Err() == nil {
			s.Shell.Fail(err)
		}
		cancel()
		n.cancel = nil
		s.OnChange()
	})
}
