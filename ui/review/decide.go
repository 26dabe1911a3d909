package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// wording is how a decision is offered, and told of afterwards.
type wording struct {
	action, hint, told string
	icon               theme.Icon
	color              fyne.ThemeColorName
}

func wordsFor(decision model.Decision) wording {
	switch decision {
	case model.Approve:
		return wording{"Approve", "A note, if you like", "approved", theme.IconShield, theme.Success}
	case model.AskChanges:
		return wording{"Ask for changes", "What should change?", "asked for changes", theme.IconFlag, theme.Danger}
	default:
		return wording{"Comment", "What should the author know?", "commented", theme.IconMessage, theme.Muted}
	}
}

// decide asks for a review of the dossier that is showing now, whatever becomes of the task meanwhile.
func (v *View) decide(decision model.Decision) {
	dossier := v.dossier
	review := model.Review{Decision: decision, Digest: dossier.Digest}
	if decision != model.Approve {
		review.About = v.desk.about()
	}
	v.shell.Go(func(ctx context.Context) (err error) {
		review.By, err = workspace.GitIdentity(ctx, dossier.Dir)
		return err
	}, func() { v.askFor(dossier, review) })
}

func (v *View) askFor(dossier *workspace.Dossier, review model.Review) {
	if v.shell.Window().Canvas().Overlays().Top() != nil { // the button was pressed twice
		return
	}
	words := wordsFor(review.Decision)
	text := kit.NewTextArea(words.hint, 5)
	text.SetText(v.drafts[dossier.Dir])
	text.OnEdited = func(typed string) { v.drafts[dossier.Dir] = typed }
	form := kit.Column(theme.Gap, text, kit.Caption("As "+review.By.String()).Lines(2))
	if review.About != "" {
		form.Add(kit.Caption("About " + review.About).Lines(2))
	}
	if review.Decision == model.Approve {
		form.Add(kit.Caption("The approval lapses when the task, its assets, its runs or their marks change.").Wrap())
		if doubt := doubtAbout(dossier); doubt != "" {
			form.Objects = slices.Insert(form.Objects, 0, fyne.CanvasObject(kit.Notice(theme.IconWarning, theme.Warning, kit.Label(doubt))))
		}
	}
	dialog := kit.NewDialog(v.shell, words.action+": "+dossier.Task.ID, form, words.action, nil)
	dialog.Confirm.OnTapped = func() {
		var err error
		review.Text = text.Text
		dialog.Confirm.Disable()
		v.shell.Go(func(context.Context) error {
			err = workspace.Submit(dossier.Dir, review)
			return nil
		}, func() {
			dialog.Confirm.Enable()
			if dialog.ShowError(err); err == nil {
				delete(v.drafts, dossier.Dir)
				dialog.Close()
				v.shell.Toast("You " + words.told + ". Commit the task's " + model.ReviewsDir + " folder to share it.")
			}
			v.reload()
		})
	}
	dialog.Open(text)
}

// doubtAbout is what speaks against approving.
func doubtAbout(d *workspace.Dossier) string {
	var wrong []string
	for _, e := range d.Runs {
		if (e.Kept || !e.Episode) && (!e.AsExpected() || e.Stale) {
			wrong = append(wrong, e.Name)
		}
	}
	switch {
	case len(wrong) > 0:
		return "Out of date, or not judged as marked: " + strings.Join(wrong, ", ") + "."
	case !slices.ContainsFunc(d.Runs, func(e workspace.Exhibit) bool { return e.Kept && e.Name == model.ReferenceRun }):
		return "The task has no reference run, so nothing shows that it can be passed."
	default:
		return ""
	}
}

// about puts the selection into words.
func (d *desk) about() string {
	var parts []string
	if name := d.exhibit().Name; name != "" {
		parts = append(parts, name)
	}
	if d.step != none {
		parts = append(parts, fmt.Sprintf("step %d", d.step+1))
	}
	if d.check != none {
		parts = append(parts, d.dossier.Task.Checks[d.check].Name)
	}
	return strings.Join(parts, " · ")
}

// thread lists the reviews, newest first.
func thread(d *workspace.Dossier) fyne.CanvasObject {
	if d.Dir == "" {
		return kit.Column(0)
	}
	page := kit.Column(theme.Gap, kit.Line(6, kit.Strong("Reviews"), kit.NewChip(count(len(d.Reviews)), theme.Muted)))
	if len(d.Reviews) == 0 {
		page.Add(kit.Muted("None yet. Hold the checks against the instruction and each run, then approve or ask for changes.").Wrap())
	}
	for _, review := range slices.Backward(d.Reviews) {
		words := wordsFor(review.Decision)
		head := kit.Line(theme.Gap, kit.Strong(review.By.Name).UpTo(200), kit.NewStatus(words.icon, words.color, words.told))
		if review.Digest != d.Digest {
			head.Add(kit.NewChip("an earlier version", theme.Warning))
		}
		head.Add(kit.Grow(kit.Caption(review.By.Email + " · " + review.At.Local().Format("2 Jan 2006, 15:04")).Aligned(fyne.TextAlignTrailing).Clip()))
		card := kit.Column(4, head)
		if review.Text != "" {
			card.Add(kit.Label(review.Text).Wrap())
		}
		if review.About != "" {
			card.Add(kit.Caption("About " + review.About).Clip())
		}
		page.Add(kit.Card(card))
	}
	return page
}
