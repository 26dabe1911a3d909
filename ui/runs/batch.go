package runs

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/runner/report"
	"deskstudio/ui/kit"
	"deskstudio/ui/liveview"
	looks "deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// batchPane shows one batch: its rate, the desktop at work, and its episodes.
type batchPane struct {
	view  *View
	batch workspace.Batch
	only  model.Verdict // the episodes that are listed; empty is all
	shown []runner.Result

	headline, folder, stage *kit.Text
	filters                 map[model.Verdict]*filter
	rescore                 *kit.Button
	live                    *liveview.View
	watch, content          fyne.CanvasObject
	list                    *widget.List
}

type filter struct {
	tile   *kit.Tile
	status *kit.Status
}

func newBatchPane(v *View) *batchPane {
	p := &batchPane{
		view: v, headline: kit.Strong("").Clip(), folder: kit.Caption("").Clip(), stage: kit.Caption("").Clip(),
		filters: map[model.Verdict]*filter{}, live: liveview.New(),
	}
	p.list = widget.NewList(
		func() int { return len(p.shown) },
		func() fyne.CanvasObject { return kit.NewRow(kit.NewGlyph(theme.IconChevronRight, theme.Muted)) },
		func(i int, item fyne.CanvasObject) { item.(*kit.Row).Set(episodeRow(p.shown[i])) })
	p.list.HideSeparators = true
	p.list.OnSelected = func(i int) {
		p.list.UnselectAll()
		v.releaseKeys(p.list)
		if result := p.shown[i]; result.Run == "" || v.OnOpen == nil {
			v.shell.Toast("This episode has no steps to show. " + looks.Sentence(result.Reason))
		} else {
			v.OnOpen(workspace.Episode{Dir: p.batch.Dir, Result: result})
		}
	}
	filters := kit.Line(4)
	for _, verdict := range []model.Verdict{"", model.VerdictPass, model.VerdictFail, model.VerdictError} {
		f := &filter{status: kit.NewStatus("", theme.Muted, "")}
		f.tile = kit.NewTile(kit.Pad(10, 5, f.status), func() { p.only = verdict; p.show(p.batch) })
		p.filters[verdict] = f
		filters.Add(f.tile)
	}
	p.rescore = kit.NewButton("Judge again", theme.IconReset, p.judgeAgain).WithTip("Judge these episodes with the checks as they are now")
	write := kit.NewButton("Report", theme.IconNote, p.writeReport).WithTip("Write the HTML, CSV and JUnit reports")
	p.watch = kit.Column(0, kit.Panel(theme.Sunken, kit.Column(4, kit.Sized(0, 300, p.live), kit.Pad(12, 4, p.stage))), kit.Rule())
	top := kit.Column(0, kit.Bar(kit.Grow(p.headline), p.rescore, write), p.watch, kit.Pad(8, 6, kit.Line(12, filters, kit.Grow(p.folder.Aligned(fyne.TextAlignTrailing)))))
	p.content = kit.Titled(top, kit.Pad(6, 0, p.list))
	return p
}

func episodeRow(r runner.Result) kit.RowData {
	icon, color, word := looks.Look(r.Verdict)
	row := kit.RowData{
		Icon: icon, Color: color, Title: r.Task, Chip: r.Level, Detail: strings.TrimSuffix(word+": "+r.Reason, ": "),
		Trailing: fmt.Sprintf("%s · %.0f s", kit.Count(r.Steps, "turn"), r.Seconds),
	}
	if r.Repeat > 1 {
		row.Title = fmt.Sprintf("%s, try %d", r.Task, r.Repeat)
	}
	return row
}

func (p *batchPane) show(batch workspace.Batch) {
	p.batch = batch
	var lines []string
	for _, agent := range report.Summarise(batch.Results).Agents {
		lines = append(lines, agent.Name+" passes "+agent.Overall.Headline())
	}
	p.headline.SetText(cmp.Or(strings.Join(lines, "; "), "No episode has ended yet"))
	p.folder.SetText(batch.Dir)
	for verdict, f := range p.filters {
		matching := slices.DeleteFunc(slices.Clone(batch.Results), func(r runner.Result) bool { return verdict != "" && r.Verdict != verdict })
		icon, color, word := looks.Look(verdict)
		if verdict == "" {
			icon, color, word = theme.IconChecks, theme.Text, "All"
		}
		f.status.Set(icon, color, fmt.Sprintf("%s %d", word, len(matching)))
		if f.tile.SetSelected(verdict == p.only); verdict == p.only {
			p.shown = matching
		}
	}
	p.list.Refresh()

	running := p.view.isRunning(batch.Dir)
	var screen vmctl.Screen
	if r := p.view.running; running && p.view.visible {
		p.stage.SetText(r.count() + " · " + r.stage)
		if len(r.screens) > 0 {
			screen = r.screens[0].screen
			p.stage.SetText(r.count() + " · watching " + r.screens[0].task)
		}
	}
	p.live.SetScreen(screen)
	kit.SetVisible(p.watch, running)
	kit.SetVisible(p.rescore, !running)
	p.content.Refresh()
}

func (p *batchPane) judgeAgain() {
	provider, dir, changed := p.view.provider(), p.batch.Dir, 0
	p.view.shell.Go(func(ctx context.Context) error {
		changes, err := runner.Rescore(ctx, runner.RescoreOptions{Dir: dir, Provider: provider})
		for _, c := range changes {
			if c.Was.Verdict != c.Now.Verdict {
				changed++
			}
		}
		return err
	}, func() {
		p.view.shell.Toast(kit.Count(changed, "verdict") + " changed.")
		p.view.reload()
	})
}

func (p *batchPane) writeReport() {
	dir := p.batch.Dir
	p.view.shell.Go(func(context.Context) error {
		_, err := report.Write(dir)
		return err
	}, func() {
		page := &url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, report.HTMLFile))}
		p.view.shell.ToastAction("Wrote the reports beside the results.", "Open", func() { p.view.shell.Fail(fyne.CurrentApp().OpenURL(page)) })
	})
}
