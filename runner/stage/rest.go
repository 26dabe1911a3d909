package stage

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// A program is at rest when it has handled all its input, none of its threads has work to do, and it holds no file
// that it has only while it saves. Answering a ping is not enough: LibreOffice answers between taking ctrl+s and
// acting on it, and again while it writes. A thread that waits for a core counts as working, so load cannot fool this.

const (
	// A program may never rest, as when it plays a video or hangs. After this long it is taken as it stands.
	appPatience   = 20 * time.Second
	otherPatience = time.Second
	inputPatience = 3 * time.Second // between two actions
	// A save that is known to be under way is never cut short: past this it is an error.
	writeDeadline = 5 * time.Minute
)

// rest is a set of programs to be waited for.
type rest struct {
	windows  []uint64
	pids     []int
	busy     []string // patterns for the files that mean a save is under way
	patience time.Duration
}

func restOf(window model.Window) rest {
	return rest{windows: []uint64{window.ID}, pids: []int{window.PID}, patience: appPatience}
}

// streak tells when something has been true on several looks in a row. One look could fall in the moment that a
// program waits for an answer from the X server.
type streak int

func (n *streak) add(holds bool) bool {
	if *n++; !holds {
		*n = 0
	}
	return *n >= 3
}

// patiently waits for a condition, and gives up without an error.
func patiently(ctx context.Context, patience time.Duration, holds func(context.Context) (bool, error)) error {
	err := vmctl.Wait{Deadline: patience}.Until(ctx, holds)
	if ranOut(err) && ctx.Err() == nil {
		return nil
	}
	return err
}

// CatchUp returns when the active program has acted on all input so far. LibreOffice puts off a shortcut's command
// until it has no input left, so text that follows too closely would overtake it.
func (s *Stage) CatchUp(ctx context.Context) error {
	windows, err := s.guest.Windows(ctx)
	i := slices.IndexFunc(windows, func(w model.Window) bool { return w.Active })
	if err != nil || i < 0 {
		return err
	}
	active := restOf(windows[i])
	active.patience = inputPatience
	return s.awaitRest(ctx, active)
}

// awaitWrites returns when all input so far has had its effect on the files.
func (s *Stage) awaitWrites(ctx context.Context) error {
	if err := s.desktop.Screen().Flush(ctx); err != nil {
		return err
	}
	windows, err := s.guest.Windows(ctx)
	if err != nil {
		return err
	}
	processes, err := s.guest.Processes(ctx)
	if err != nil {
		return err
	}
	writers := rest{patience: otherPatience}
	for _, app := range s.catalog {
		writers.busy = append(writers.busy, guestPatterns(app.Save.Busy)...)
	}
	for _, window := range windows {
		app, known := s.appOf(window)
		if known && app.Save.Keys != "" {
			writers.patience = appPatience
		}
		if known {
			writers.pids = append(writers.pids, workersOf(app, processes)...)
		}
		if known || window.Active {
			writers.windows, writers.pids = append(writers.windows, window.ID), append(writers.pids, window.PID)
		}
	}
	extent := s.Extent()
	for _, process := range processes {
		if slices.ContainsFunc(process.Files, extent.Covers) {
			writers.pids = append(writers.pids, process.PID)
		}
	}
	return s.awaitRest(ctx, writers)
}

func (s *Stage) awaitRest(ctx context.Context, r rest) error {
	if len(r.pids) == 0 {
		return nil
	}
	resting := func(ctx context.Context) (bool, error) {
		for _, id := range r.windows {
			// A window that has closed, or takes no pings, has nothing to wait for.
			if err := s.guest.Ping(ctx, id); errors.Is(err, vmctl.ErrLost) {
				return false, err
			} else if ranOut(err) {
				return false, nil
			}
		}
		if asleep, err := s.asleep(ctx, r.pids); err != nil || !asleep {
			return false, err
		}
		saving, err := s.saving(ctx, r)
		return !saving, err
	}
	wait := vmctl.Wait{For: "a document to be written", Deadline: writeDeadline, Hint: "it may be too large for this machine"}
	return wait.Until(ctx, func(ctx context.Context) (bool, error) {
		var calm streak
		err := patiently(ctx, r.patience, func(ctx context.Context) (bool, error) {
			ok, err := resting(ctx)
			return calm.add(ok), err
		})
		if err != nil {
			return false, err
		}
		saving, err := s.saving(ctx, r)
		return !saving, err
	})
}

// The window manager is looked at too: it holds each click until it has had its turn, and a ping can overtake that.
const listThreadStates = `for pid in "$@" $(pidof openbox); do grep -hs '^State:' /proc/"$pid"/task/*/status; done; true`

// asleep reports whether no thread of the processes is running, wants to run, or waits for the disk.
func (s *Stage) asleep(ctx context.Context, pids []int) (bool, error) {
	args := make([]string, len(pids))
	for i, pid := range pids {
		args[i] = strconv.Itoa(pid)
	}
	slices.Sort(args)
	states, err := s.shell(ctx, listThreadStates, slices.Compact(args)...)
	return !strings.Contains(states, "\tR") && !strings.Contains(states, "\tD"), err
}

// saving reports whether one of the programs holds a busy file. One that has stopped at a dialog, as after a failed
// write, does not count: it would never go on.
func (s *Stage) saving(ctx context.Context, r rest) (bool, error) {
	if len(r.busy) == 0 {
		return false, nil
	}
	processes, err := s.guest.Processes(ctx)
	if err != nil {
		return false, err
	}
	busy := func(file string) bool {
		return slices.ContainsFunc(r.busy, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, file) })
	}
	for _, p := range processes {
		if slices.Contains(r.pids, p.PID) && slices.ContainsFunc(p.Files, busy) {
			windows, err := s.guest.Windows(ctx)
			return !slices.ContainsFunc(windows, func(w model.Window) bool { return w.Dialog && w.PID == p.PID }), err
		}
	}
	return false, nil
}
