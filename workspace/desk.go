package workspace

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"

	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// DeskState says what a Desk is doing.
type DeskState string

// The states, each as the word that the window shows.
const (
	DeskOff       DeskState = "off"
	DeskStarting  DeskState = "starting"
	DeskReady     DeskState = "ready"
	DeskRecording DeskState = "recording"
	DeskPaused    DeskState = "paused"
	DeskBusy      DeskState = "busy" // the studio is working on the desktop, and the author's input is dropped
	DeskFailed    DeskState = "failed"
)

// DeskStatus is a Desk at one moment.
type DeskStatus struct {
	State DeskState
	Kind  string // of the desktop
	Stage string // what it is starting or busy with
	Err   error  // why it failed
	Run   string // being recorded
	Phase int    // of the recording

	Reconnecting bool // the connection has dropped, and input waits for it
}

var errDeskOff = errors.New("start the desktop first")

// Desk is the author's live desktop for one task. Methods with a context are slow, and run one at a time.
type Desk struct {
	subscribers
	doc      *Document
	provider vmctl.Provider

	work sync.Mutex // held through each slow method; taken before mu

	mu        sync.Mutex
	status    DeskStatus
	stage     *stage.Stage
	input     *inputQueue
	interrupt context.CancelFunc // ends the slow method in progress
	recording *recording
	baseline  []model.Entry // the files that the task's setup accounts for
}

// NewDesk gives a desk that is off.
func NewDesk(doc *Document, provider vmctl.Provider) *Desk {
	if single, ok := provider.(vmctl.Single); ok {
		provider = single.ForAuthor()
	}
	return &Desk{doc: doc, provider: provider, status: DeskStatus{State: DeskOff, Kind: provider.Kind()}}
}

// Status says what the desk is doing.
func (d *Desk) Status() DeskStatus {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.status
}

// Screen is the desktop's screen, or nil when there is none.
func (d *Desk) Screen() vmctl.Screen {
	if s := d.currentStage(); s != nil {
		return s.Desktop().Screen()
	}
	return nil
}

func (d *Desk) currentStage() *stage.Stage {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.stage
}

func (d *Desk) set(change func()) {
	d.mu.Lock()
	change()
	d.mu.Unlock()
	d.notify()
}

func (d *Desk) announce(state DeskState, stage string) {
	d.set(func() { d.status.State, d.status.Stage, d.status.Err = state, stage, nil })
}

// do runs one slow method, and afterwards leaves the status at rest.
func (d *Desk) do(ctx context.Context, work func(context.Context) error) error {
	d.work.Lock()
	defer d.work.Unlock()
	ctx, cancel := context.WithCancel(vmctl.WithPatienceOf(ctx, d.provider))
	defer cancel()
	d.mu.Lock()
	d.interrupt = cancel
	d.mu.Unlock()

	err := work(ctx)
	d.set(func() {
		d.status.Stage, d.status.Err = "", nil
		switch {
		case d.recording != nil && d.recording.paused:
			d.status.State = DeskPaused
		case d.recording != nil:
			d.status.State = DeskRecording
		case d.stage != nil:
			d.status.State = DeskReady
		case err != nil && ctx.Err() == nil && !errors.Is(err, errDeskOff):
			d.status.State, d.status.Err = DeskFailed, err
		default:
			d.status.State = DeskOff
		}
	})
	return err
}

// busy is do for work on a running desktop that is not being recorded.
func (d *Desk) busy(ctx context.Context, what string, work func(context.Context, *stage.Stage) error) error {
	return d.do(ctx, func(ctx context.Context) error {
		s := d.currentStage()
		switch {
		case s == nil:
			return errDeskOff
		case d.currentRecording() != nil:
			return errRecording
		}
		d.announce(DeskBusy, what)
		if err := errors.Join(d.drainInput(ctx), d.doc.Flush()); err != nil {
			return err
		}
		s.SetTask(d.doc.Task())
		return work(ctx, s)
	})
}

// Start gives a fresh desktop with the task's setup done, in place of any that is running.
// Where a step of the setup fails the desktop stays, so that the author can look at it.
func (d *Desk) Start(ctx context.Context) error { return d.do(ctx, d.reset) }

func (d *Desk) reset(ctx context.Context) error { return d.resetTo(ctx, vmctl.SnapshotID{}) }

// resetTo starts from a snapshot, or with none from the task's setup.
func (d *Desk) resetTo(ctx context.Context, from vmctl.SnapshotID) error {
	if d.currentRecording() != nil {
		return errRecording
	}
	if d.doc.Broken() {
		return errBroken
	}
	d.announce(DeskStarting, "")
	if err := errors.Join(d.shutDown(), d.doc.Flush()); err != nil {
		return err
	}
	s, err := stage.StartFrom(ctx, d.provider, d.doc.Pack(), from, d.progress)
	if err != nil {
		return err
	}
	d.set(func() { d.stage, d.input, d.baseline = s, newInputQueue(d.deliver), nil })
	d.followLink(s)
	go d.watch(s)
	err = s.Setup(ctx)
	if ctx.Err() != nil {
		return errors.Join(err, d.shutDown())
	}
	return errors.Join(err, d.rebase(ctx, s, nil))
}

func (d *Desk) progress(stage string) { d.set(func() { d.status.Stage = stage }) }

// watch notices a desktop that ends by itself. What was recorded until then is kept.
func (d *Desk) watch(s *stage.Stage) {
	<-s.Desktop().Done()
	if d.currentStage() != s {
		return
	}
	_ = d.do(context.Background(), func(ctx context.Context) error {
		if d.currentStage() != s {
			return nil
		}
		_ = d.endRecording(ctx)
		return errors.Join(s.Desktop().Err(), d.shutDown())
	})
}

// Stop ends the desktop, interrupting whatever it is starting or busy with. A recording is finished and kept.
func (d *Desk) Stop() error {
	d.mu.Lock()
	if d.interrupt != nil && d.recording == nil {
		d.interrupt()
	}
	d.mu.Unlock()
	return d.do(context.Background(), func(ctx context.Context) error {
		return errors.Join(d.endRecording(ctx), d.shutDown())
	})
}

func (d *Desk) shutDown() error {
	var s *stage.Stage
	var input *inputQueue
	d.set(func() { s, input, d.stage, d.input, d.status.Reconnecting = d.stage, d.input, nil, nil, false })
	if s == nil {
		return nil
	}
	input.close()
	return s.Stop()
}

// Try carries out one setup or finish step on the desktop as it stands.
func (d *Desk) Try(ctx context.Context, step model.SetupStep) error {
	return d.busy(ctx, step.String(), func(ctx context.Context, s *stage.Stage) error {
		inSetup := slices.ContainsFunc(d.doc.Task().Setup, func(own model.SetupStep) bool { return reflect.DeepEqual(own, step) })
		if !inSetup {
			return s.Do(ctx, step)
		}
		return d.doAccounted(ctx, s, step)
	})
}

// doAccounted carries out steps of the task's setup, so that what they make is not captured as the author's work.
func (d *Desk) doAccounted(ctx context.Context, s *stage.Stage, steps ...model.SetupStep) error {
	before, err := s.Desktop().Guest().List(ctx, s.Extent())
	if err != nil {
		return err
	}
	for _, step := range steps {
		if err = s.Do(ctx, step); err != nil {
			break
		}
	}
	return errors.Join(err, d.rebase(ctx, s, before))
}

// rebase adds to the baseline all that has changed since the listing.
func (d *Desk) rebase(ctx context.Context, s *stage.Stage, since []model.Entry) error {
	now, err := s.Desktop().Guest().List(ctx, s.Extent())
	if err != nil {
		return err
	}
	changed, removed := model.DiffEntries(since, now)
	replaced := map[string]bool{}
	for _, entry := range slices.Concat(changed, removed) {
		replaced[entry.Path] = true
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.baseline = append(slices.DeleteFunc(d.baseline, func(e model.Entry) bool { return replaced[e.Path] }), changed...)
	slices.SortFunc(d.baseline, func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) })
	return nil
}
