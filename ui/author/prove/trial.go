package prove

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/ui/report"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// trial is the card that runs the bundle under one agent, exactly as `studio run` would.
type trial struct {
	pane   *Pane
	agent  string
	expect model.Verdict
	hint   string

	cancel   context.CancelFunc // while it runs
	progress string
	result   *runner.Result
	of       model.Hash // the bundle that result is about

	start, stop *kit.Button
	status      *kit.Status
	detail      *kit.Text
	content     fyne.CanvasObject
}

func newTrial(p *Pane, agent string, expect model.Verdict, title string, icon theme.Icon, keys, hint string) *trial {
	t := &trial{pane: p, agent: agent, expect: expect, hint: hint, status: kit.NewStatus("", theme.Muted, ""), detail: kit.Caption("").Lines(8)}
	t.start = kit.NewButton(title, icon, t.begin).WithKeys(p.Shell, keys)
	t.stop = kit.IconButton(theme.IconStop, "Stop", func() { t.cancel() })
	t.content = kit.Card(kit.Column(theme.Gap, kit.Line(theme.Gap, t.start, kit.Spacer(), t.stop), t.status, t.detail))
	return t
}

// begin builds first, so that it is never an older task that is tried.
func (t *trial) begin() {
	b := t.pane.bundle
	if b.built != nil && b.unchanged() {
		t.run(*b.built)
		return
	}
	b.build(func() {
		if b.built != nil {
			t.run(*b.built)
		}
	})
}

func (t *trial) run(built workspace.Built) {
	p := t.pane
	stopped, cancel := context.WithCancel(context.Background())
	t.cancel, t.result, t.of, t.progress = cancel, nil, built.Hash, "Starting a fresh desktop"
	p.Refresh()
	var results []runner.Result
	var err error
	p.Shell.Go(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, cancel)()
		results, err = t.episode(stopped, built.Path)
		return nil
	}, func() {
		if err = errors.Join(stopped.Err(), err); err == nil {
			t.result = &results[0]
		}
		cancel()
		t.cancel = nil
		p.Shell.Fail(err)
		p.Refresh()
	})
}

func (t *trial) episode(ctx context.Context, bundle string) ([]runner.Result, error) {
	dir := t.pane.Workspace.ResultsDir()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	out, err := os.MkdirTemp(dir, time.Now().Format("2006-01-02-150405-")+t.agent+"-")
	if err != nil {
		return nil, err
	}
	return runner.RunBatch(ctx, runner.BatchOptions{
		Paths: []string{bundle}, Agent: t.agent, Provider: t.pane.Provider, Out: out,
		OnProgress: func(_, stage string) {
			fyne.Do(func() {
				t.progress = stage
				t.refresh()
			})
		},
	})
}

func (t *trial) refresh() {
	b, running := t.pane.bundle, t.cancel != nil
	if b.built == nil || b.built.Hash != t.of || !b.unchanged() {
		t.result = nil
	}
	t.start.SetEnabled(!running && !b.building && !t.pane.Recording())
	kit.SetVisible(t.stop, running)
	kit.SetVisible(t.status, running || t.result != nil)
	switch {
	case running:
		t.status.Set(theme.IconBusy, theme.Accent, "Running")
		t.detail.SetText(t.progress)
	case t.result != nil:
		_, _, word := report.Look(t.result.Verdict)
		if t.result.Verdict == t.expect {
			t.status.Set(theme.IconCheck, theme.Success, word+", as it should")
		} else {
			t.status.Set(theme.IconWarning, theme.Danger, word+", but it "+report.Expectation(t.expect))
		}
		t.detail.SetText(fmt.Sprintf("%s in %.1f s\n%s", kit.Count(t.result.Steps, "turn"), t.result.Seconds, t.result.Reason))
	default:
		t.detail.SetText(t.hint)
	}
	t.content.Refresh()
}
