package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/recorder"
	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

// runLog writes an episode down as a run. A step goes to disk once its aftermath is known, so a crash loses one at most.
type runLog struct {
	runs  *model.Runs
	run   *model.Run
	stage *stage.Stage
	began time.Time

	phase, turn int
	acted       bool        // in this turn, on the desktop
	pending     *model.Step // done, and not yet written
	files       []model.Entry
	frame       *image.RGBA
	shot        shot

	thinking thinking
	tokens   model.Tokens // of all turns
	secrets  []string     // what went into password fields
}

// shot is a stored screenshot.
type shot struct {
	version uint64
	png     []byte
	hash    model.Hash
}

// runName is unique among all episodes that share a folder, whichever process plays them, and sorts by time.
func runName(taskID string) string {
	const longestID = 150
	id := strings.ToValidUTF8(taskID[:min(len(taskID), longestID)], "")
	return fmt.Sprintf("%s-%s-%s", id, time.Now().UTC().Format("20060102-150405"), strings.ToLower(rand.Text()[:6]))
}

func startLog(runs *model.Runs, s *stage.Stage, start *model.Snapshot, run *model.Run) (log *runLog, err error) {
	if run.Start, err = start.Save(); err != nil {
		return nil, err
	}
	if err := runs.Save(run); err != nil {
		return nil, err
	}
	return &runLog{runs: runs, run: run, stage: s, began: time.Now(), files: start.Files}, nil
}

func (l *runLog) beginTurn(phase, turn int, message string) {
	l.phase, l.turn, l.acted = phase, turn, false
	if message != "" {
		l.hear("user", message)
	}
}

func (l *runLog) hear(role, text string) {
	l.run.Messages = append(l.run.Messages, model.Message{Role: role, Text: l.scrub(text), Phase: l.phase, Turn: l.turn})
}

// look gives the screen as it is now, and encodes it only if it has changed.
func (l *runLog) look() (shot, error) {
	screen := l.stage.Desktop().Screen()
	if l.frame != nil && vmctl.Version(screen) == l.shot.version {
		return l.shot, nil
	}
	var err error
	l.frame, l.shot.version = screen.Frame(l.frame)
	if l.shot.png, err = vmctl.EncodePNG(l.frame); err == nil {
		l.shot.hash, err = l.runs.Shots().PutBytes(l.shot.png)
	}
	return l.shot, err
}

// step gives the step for an action that is about to be carried out.
func (l *runLog) step(ctx context.Context, action model.Action) (*model.Step, error) {
	now, err := l.look()
	if err != nil {
		return nil, err
	}
	step, err := recorder.Aim(ctx, l.stage.Desktop(), l.runs.Store(), l.frame, action)
	if err != nil {
		return nil, err
	}
	step.Before = now.hash
	err = l.begin(step)
	return l.pending, err
}

// begin writes the step before, and makes this the pending one.
func (l *runLog) begin(step model.Step) error {
	step.Phase, step.Turn, step.At, step.Before = l.phase, l.turn, time.Since(l.began), cmp.Or(step.Before, l.shot.hash)
	if l.pending != nil && l.pending.After == "" {
		l.pending.After = step.Before
	}
	if err := l.writePending(); err != nil {
		return err
	}
	if step.Action.Speaks() {
		step.Action.Text = l.scrub(step.Action.Text)
	}
	if step.Action.Type == model.Ask {
		l.hear("agent", step.Action.Text)
	}
	l.pending, l.acted = &step, l.acted || !step.Action.Speaks()
	return nil
}

// endTurn waits for the screen, and keeps it and the agent's reply.
func (l *runLog) endTurn(ctx context.Context) error {
	if l.acted {
		if err := vmctl.Settle(ctx, l.stage.Desktop().Screen(), turnQuiet, turnDeadline); err != nil {
			return err
		}
	}
	if err := l.keepReply(); err != nil || l.pending == nil {
		return err
	}
	now, err := l.look()
	l.pending.After = now.hash
	return err
}

// keepState captures a state if a phase has ended or a file was written. Read may add readings to it.
func (l *runLog) keepState(ctx context.Context, phaseEnded bool, read func(*model.Snapshot)) error {
	files, err := l.stage.Desktop().Guest().List(ctx, l.stage.Extent())
	if err != nil || !phaseEnded && slices.Equal(files, l.files) {
		return err
	}
	// The state of a step in an earlier phase is that phase's end, and must stay.
	if l.pending == nil || l.pending.Phase != l.phase {
		if err := l.holdTurn(); err != nil {
			return err
		}
	}
	state, err := l.stage.CaptureWith(ctx, l.runs.Store(), nil)
	if err != nil {
		return err
	}
	read(state)
	changed, _ := model.DiffEntries(l.files, state.Files)
	for _, entry := range changed {
		if entry.Kind == model.KindFile && !slices.Contains(l.pending.Saved, entry.Path) {
			l.pending.Saved = append(l.pending.Saved, entry.Path)
		}
	}
	l.files = state.Files
	l.pending.State, err = state.Save()
	return err
}

func (l *runLog) writePending() error {
	if l.pending == nil {
		return nil
	}
	step := *l.pending
	l.pending = nil
	return l.runs.Append(l.run, step)
}

// flush stores all that is known so far.
func (l *runLog) flush() error {
	if l.pending != nil {
		return l.writePending()
	}
	return l.runs.Save(l.run)
}

// end stores the run with its first and last states, which by now hold every reading that judging took.
func (l *runLog) end(start, end *model.Snapshot) error {
	var startErr, endErr error
	l.run.Start, startErr = start.Save()
	l.run.End, endErr = end.Save()
	if err := errors.Join(startErr, endErr); err != nil {
		return err
	}
	return l.flush()
}
