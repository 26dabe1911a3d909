package recorder

import (
	"context"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
	"deskstudio/vmctl/capture"
	"deskstudio/vmctl/desktoptest"
)

var testWait = vmctl.Wait{For: "the test's condition", Deadline: time.Minute}

func long() bool { return os.Getenv("STUDIO_LONG") == "1" }

// rig is a real desktop for a test.
type rig struct {
	vmctl.Desktop
	t      testing.TB
	extent model.Extent
}

func newRig(t testing.TB, homes ...templates.Home) *rig {
	r := &rig{Desktop: desktoptest.Start(t, vmctl.Spec{Screen: model.Size{Width: 1280, Height: 800}}), t: t}
	r.extent.Roots = []string{model.Home}
	for _, home := range append(homes, templates.DesktopHome()) {
		for path, text := range home.Files {
			r.put(path, text)
		}
		for _, noise := range home.Noise {
			if strings.HasPrefix(noise, "~") {
				noise = model.GuestPath(noise)
			}
			r.extent.Skip = append(r.extent.Skip, noise)
		}
	}
	return r
}

func (r *rig) put(path, text string) {
	require.NoError(r.t, r.Guest().Put(r.t.Context(), path, 0o644, strings.NewReader(text)))
}

func (r *rig) until(holds func(ctx context.Context) bool) {
	r.t.Helper()
	require.NoError(r.t, testWait.Until(r.t.Context(), func(ctx context.Context) (bool, error) { return holds(ctx), nil }))
}

// read waits for a file to have something in it.
func (r *rig) read(path string) string {
	r.t.Helper()
	var text strings.Builder
	r.until(func(ctx context.Context) bool { return r.Guest().Get(ctx, path, &text) == nil && text.Len() > 0 })
	return text.String()
}

func (r *rig) launch(line string) *rig {
	_, err := r.Guest().Launch(r.t.Context(), vmctl.Command{Line: line})
	require.NoError(r.t, err)
	return r
}

// shows waits for the active window to have this in its title.
func (r *rig) shows(title string) *rig {
	r.t.Helper()
	r.until(func(ctx context.Context) bool {
		windows, _ := r.Guest().Windows(ctx)
		return strings.Contains(activeWindow(windows).Title, title)
	})
	require.NoError(r.t, comeToRest(r.t.Context(), r, 100*time.Millisecond))
	return r
}

// find waits for a control to be on screen, and gives its middle.
func (r *rig) find(role, name string) (at image.Point) {
	r.t.Helper()
	r.until(func(ctx context.Context) bool {
		controls, _ := r.Guest().VisibleControls(ctx)
		i := slices.IndexFunc(controls, func(c model.Control) bool { return strings.Contains(c.Role, role) && c.Name == name })
		if i >= 0 {
			area := areaOf(controls[i].Rect)
			at = area.Min.Add(area.Max).Div(2)
		}
		return i >= 0
	})
	return at
}

func (r *rig) options(runs *model.Runs, run *model.Run) Options {
	return Options{
		Desktop: r.Desktop, Runs: runs, Run: run, Extent: r.extent,
		OnError: func(err error) { r.t.Error(err) },
		Capture: func(ctx context.Context) (model.Hash, error) {
			state, err := capture.State(ctx, r.Guest(), runs.Store(), "sandbox", r.extent)
			if err != nil {
				return "", err
			}
			return state.Save()
		},
	}
}

func (r *rig) replay(runs *model.Runs, run *model.Run, deadline time.Duration) error {
	player := NewPlayer(r.Desktop, runs.Store())
	player.Deadline = deadline
	for i, step := range run.Steps {
		began := time.Now()
		err := player.Play(r.t.Context(), step)
		r.t.Logf("%2d %-28s %s", i+1, step.Action, time.Since(began).Round(time.Millisecond))
		if err != nil {
			return err
		}
	}
	return player.Finish(r.t.Context())
}

// altered is a desktop whose accessibility tree is blind, or never answers.
type altered struct {
	vmctl.Desktop
	hangs bool
}

type alteredGuest struct {
	vmctl.Guest
	hangs bool
}

func (d altered) Guest() vmctl.Guest { return alteredGuest{d.Desktop.Guest(), d.hangs} }

func (g alteredGuest) Focused(ctx context.Context) (model.Control, error) {
	if g.hangs {
		<-ctx.Done()
	}
	return model.Control{}, ctx.Err()
}

func (g alteredGuest) ControlAt(ctx context.Context, _ image.Point) (model.Control, error) {
	return g.Focused(ctx)
}

func (g alteredGuest) VisibleControls(ctx context.Context) ([]model.Control, error) {
	_, err := g.Focused(ctx)
	return nil, err
}

// person gives raw input to a recorder.
type person struct {
	*rig
	recorder *Recorder
	runs     *model.Runs
	dir      string
	at       image.Point
}

func (r *rig) record(adjust ...func(*Options)) *person {
	p := &person{rig: r, dir: r.t.TempDir()}
	options := r.options(model.OpenRuns(p.dir), &model.Run{Name: model.ReferenceRun})
	for _, change := range adjust {
		change(&options)
	}
	var err error
	p.recorder, err = Start(r.t.Context(), options)
	require.NoError(r.t, err)
	p.runs = options.Runs
	r.t.Cleanup(func() { _, _ = p.recorder.Stop(r.t.Context()) })
	return p
}

func (p *person) stop() *model.Run {
	run, err := p.recorder.Stop(p.t.Context())
	require.NoError(p.t, err)
	return run
}

func (p *person) send(e vmctl.Event) { require.NoError(p.t, p.recorder.Input(p.t.Context(), e)) }

// glide moves the pointer in a few strides, at about a hand's speed.
func (p *person) glide(to image.Point, down vmctl.Buttons) {
	const strides = 6
	for i := 1; i <= strides; i++ {
		p.send(vmctl.Event{At: p.at.Add(to.Sub(p.at).Mul(i).Div(strides)), Buttons: down})
		time.Sleep(15 * time.Millisecond)
	}
	p.at = to
}

func (p *person) press(at image.Point, button vmctl.Buttons, times int) {
	p.glide(at, 0)
	for range times {
		p.send(vmctl.Event{At: at, Buttons: button})
		p.send(vmctl.Event{At: at})
	}
}

func (p *person) click(at image.Point) { p.press(at, vmctl.ButtonLeft, 1) }

func (p *person) drag(from, to image.Point) {
	p.glide(from, 0)
	p.send(vmctl.Event{At: from, Buttons: vmctl.ButtonLeft})
	p.glide(to, vmctl.ButtonLeft)
	p.send(vmctl.Event{At: to})
}

func (p *person) keys(chord string) {
	keys, err := vmctl.ParseKeys(chord)
	require.NoError(p.t, err)
	for _, key := range keys {
		p.send(vmctl.Event{Kind: vmctl.KeyEvent, Key: key, Down: true})
	}
	for _, key := range slices.Backward(keys) {
		p.send(vmctl.Event{Kind: vmctl.KeyEvent, Key: key})
	}
}

// write types with no pause at all, which is the hardest case for the recorder.
func (p *person) write(text string) {
	for _, r := range text {
		if r > '~' {
			p.send(vmctl.Event{Kind: vmctl.TextEvent, Text: string(r)})
		} else {
			p.keys(string(r))
		}
	}
}

func actionsOf(run *model.Run) []string {
	var actions []string
	for _, step := range run.Steps {
		actions = append(actions, strings.TrimSpace(string(step.Action.Type)+" "+step.Action.Text+step.Action.Keys))
	}
	return actions
}
