package library

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// row is one task in the list. It times its own double click, because Fyne would delay every single one.
type row struct {
	widget.BaseWidget
	view   *View
	dir    string
	tapped time.Time
	text   *kit.Row
	status *kit.Status
	age    *kit.Text
}

func newRow(v *View) *row {
	r := &row{view: v, status: kit.NewStatus("", theme.Muted, ""), age: kit.Caption("").Aligned(fyne.TextAlignTrailing)}
	r.text = kit.NewRow(kit.Sized(116, 0, r.status), kit.Sized(68, 0, r.age))
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) set(s workspace.Summary) {
	say := s.Say
	if say == "" {
		say = "No message yet"
	}
	r.dir = s.Dir
	r.status.Set(standing(s))
	r.age.SetText(age(s.Modified, time.Now()))
	r.text.Set(kit.RowData{Title: s.ID, Detail: say, Chip: s.Level})
}

func (r *row) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.text) }

func (r *row) Tapped(*fyne.PointEvent) {
	again := r.view.selected == r.dir && time.Since(r.tapped) < fyne.CurrentApp().Driver().DoubleTapDelay()
	r.tapped, r.view.selected = time.Now(), r.dir
	r.view.move(0)
	if again {
		r.view.open()
	}
}

// standing says how far a task has got.
func standing(s workspace.Summary) (theme.Icon, fyne.ThemeColorName, string) {
	switch {
	case s.Problems > 0:
		return theme.IconWarning, theme.Warning, kit.Count(s.Problems, "problem")
	case s.Review != model.Unreviewed:
		return report.Review(s.Review)
	case s.HasReference && s.Checks > 0:
		return theme.IconPass, theme.Success, "Recorded"
	default:
		return theme.IconCircle, theme.Muted, "Draft"
	}
}

func age(then, now time.Time) string {
	switch since := now.Sub(then); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", int(since.Minutes()))
	case since < 24*time.Hour:
		return fmt.Sprintf("%d h ago", int(since.Hours()))
	case then.Year() == now.Year():
		return then.Format("2 Jan")
	default:
		return then.Format("Jan 2006")
	}
}
