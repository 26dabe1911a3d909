package stage

import (
	"context"
	"errors"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/capture"
)

// Answers are remembered across probers, so that editing one check does not run another's command again.
const (
	cachedAnswers   = 256
	maxCachedAnswer = 256 << 10
)

type question struct {
	desktop string
	files   model.Hash
	command string
}

var answers = sync.OnceValue(func() *lru.Cache[question, model.Reading] {
	cache, _ := lru.New[question, model.Reading](cachedAnswers) // fails only for a size below one
	return cache
})

// NewProber answers run() on a throw-away desktop that holds the state's files. It cannot answer live().
// A state that is a Snapshot keeps the answer, so that saving it again spares the next judge the desktop.
func NewProber(provider vmctl.Provider) evaldsl.Prober { return &prober{provider: provider} }

// Prober is as NewProber, and also answers live(), tabs() and the like for now, which must be a capture of the desktop as it stands.
func (s *Stage) Prober(now *model.Snapshot) evaldsl.Prober {
	return &prober{provider: s.provider, guest: s.guest, now: now}
}

type prober struct {
	provider vmctl.Provider
	guest    vmctl.Guest
	now      *model.Snapshot
}

func (p *prober) Take(ctx context.Context, state model.State, key model.ReadingKey) (reading model.Reading, err error) {
	snapshot, _ := state.(*model.Snapshot)
	switch {
	case key.Kind == model.ReadingRun:
		reading, err = p.run(ctx, state, key.Arg)
	case p.now != nil && snapshot == p.now:
		reading, err = p.ask(ctx, key)
	default:
		err = fmt.Errorf("the reading %w, and only the running desktop could give it", model.ErrOutsideExtent)
	}
	if err == nil && snapshot != nil {
		snapshot.SetReading(key, reading)
	}
	return reading, err
}

func (p *prober) run(ctx context.Context, state model.State, command string) (model.Reading, error) {
	if p.provider == nil || p.provider.Kind() != state.Desktop() {
		return model.Reading{}, fmt.Errorf("the command needs a desktop of the state's own kind, %s", state.Desktop())
	}
	if isSingle(p.provider) {
		return p.runInPlace(ctx, state, command)
	}
	files, err := model.FilesDigest(state)
	if err != nil {
		return model.Reading{}, err
	}
	asked := question{desktop: state.Desktop(), files: files, command: command}
	if reading, ok := answers().Get(asked); ok {
		return reading, nil
	}
	reading, err := p.runAfresh(ctx, state, command)
	// Running out of time may be the machine's doing.
	if err == nil && reading.Limit == "" && len(reading.Stdout)+len(reading.Stderr) <= maxCachedAnswer {
		answers().Add(asked, reading)
	}
	return reading, err
}

// runAfresh gives each command a desktop of its own, so that none sees what another wrote.
func (p *prober) runAfresh(ctx context.Context, state model.State, command string) (reading model.Reading, err error) {
	desktop, err := p.provider.Start(ctx, vmctl.Spec{Screen: model.DefaultScreen, FilesOnly: true})
	if err != nil {
		return reading, fmt.Errorf("starting a desktop for the command: %w", err)
	}
	defer func() { err = errors.Join(err, desktop.Stop()) }()
	if err := capture.Restore(ctx, desktop.Guest(), state); err != nil {
		return reading, fmt.Errorf("putting the state's files on a desktop: %w", err)
	}
	return desktop.Guest().Run(ctx, vmctl.Command{Line: command})
}
