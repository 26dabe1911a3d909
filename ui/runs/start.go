package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/runner"
	"deskstudio/ui/kit"
	"deskstudio/vmctl"
	"deskstudio/workspace"
)

// running is the batch that the view has started. It belongs to the UI thread.
type running struct {
	batch    workspace.Batch
	agent    string
	episodes int
	stage    string
	screens  []watched // in the order that their agents began
	stop     context.CancelFunc
}

type watched struct {
	job    runner.Job
	task   string
	screen vmctl.Screen
}

func (r *running) count() string {
	return fmt.Sprintf("%d of %s", len(r.batch.Results), kit.Count(r.episodes, "episode"))
}

func (v *View) startOrStop() {
	if v.running != nil {
		v.running.stop()
		return
	}
	var tasks []workspace.Summary
	v.shell.Go(func(ctx context.Context) (err error) {
		tasks, err = v.workspace.List(ctx)
		return err
	}, func() { v.askToStart(tasks) })
}

func (v *View) askToStart(all []workspace.Summary) {
	entry := func(example, text string) *kit.Entry {
		e := kit.NewEntry(example)
		e.SetText(text)
		return e
	}
	agent, query, user := entry("replay", "replay").Mono(), entry("All; or words to search for", ""), entry("None: as written", "").Mono()
	repeat, jobs, steps := entry("1", ""), entry("1", ""), entry("100", "")
	theirs, matches := widget.NewCheck("Follow DeskCraft's protocol", nil), kit.Caption("")
	query.OnEdited = func(text string) { matches.SetText(kit.Count(len(workspace.Search(all, text)), "task")) }
	query.OnEdited("")
	form := kit.Column(12,
		kit.Column(4, kit.Field("Agent", agent), kit.Caption("replay, noop, exec:COMMAND, openai:MODEL or anthropic:MODEL").Wrap()),
		kit.Column(4, kit.Field("Tasks", query), matches),
		container.NewGridWithColumns(3, kit.Field("Episodes a task", repeat), kit.Field("At once", jobs), kit.Field("Most turns", steps)),
		kit.Field("A model that speaks for the user", user), theirs)

	kit.NewDialog(v.shell, "New run", form, "Start", func() (err error) {
		var options runner.BatchOptions
		protocol := map[bool]string{false: "studio", true: "deskcraft"}[theirs.Checked]
		options.Custom, options.Conduct, err = v.players(strings.TrimSpace(agent.Text), protocol, strings.TrimSpace(user.Text))
		for _, task := range workspace.Search(all, query.Text) {
			options.Paths = append(options.Paths, task.Dir)
		}
		if len(options.Paths) == 0 {
			err = errors.Join(err, errors.New("no task matches"))
		}
		if err = errors.Join(err, readCount(repeat, &options.Repeat), readCount(jobs, &options.Jobs), readCount(steps, &options.MaxSteps)); err != nil {
			return err
		}
		options.Provider = v.provider()
		if options.Out, err = v.workspace.NewBatchDir(); err == nil {
			v.run(options)
		}
		return err
	}).Open(agent)
}

func readCount(entry *kit.Entry, into *int) (err error) {
	if text := strings.TrimSpace(entry.Text); text != "" {
		if *into, err = strconv.Atoi(text); err != nil || *into < 1 {
			return fmt.Errorf("%q is not a whole number of 1 or more", text)
		}
	}
	return nil
}

func (v *View) run(options runner.BatchOptions) {
	stopped, stop := context.WithCancel(context.Background())
	r := &running{batch: workspace.Batch{Dir: options.Out}, agent: options.Custom.Name(), stop: stop}
	update := func(change func()) { fyne.Do(func() { change(); v.refresh() }) }
	options.OnStart = func(episodes int) { update(func() { r.episodes = episodes }) }
	options.OnProgress = func(task, stage string) { update(func() { r.stage = task + ": " + stage }) }
	options.OnResult = func(result runner.Result) { update(func() { r.batch.Results = append(r.batch.Results, result) }) }
	options.OnDesktop = func(job runner.Job, task string, screen vmctl.Screen) {
		update(func() {
			if r.screens = slices.DeleteFunc(r.screens, func(w watched) bool { return w.job == job }); screen != nil {
				r.screens = append(r.screens, watched{job, task, screen})
			}
		})
	}
	v.running, v.selected = r, options.Out
	v.refresh()

	var err error
	v.shell.Go(func(ctx context.Context) error {
		defer context.AfterFunc(ctx, stop)()
		defer stop()
		_, err = runner.RunBatch(stopped, options)
		return nil
	}, func() {
		v.running = nil
		v.shell.Fail(err)
		v.shell.Toast(r.agent + ": " + r.count() + " done.")
		v.reload()
	})
}
