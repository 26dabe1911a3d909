package recorder

import (
	"context"
	"slices"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	// writtenQuiet is how long files stay as they are before a write counts as over.
	writtenQuiet = 150 * time.Millisecond
	// heldQuiet is the same while a program with no window, such as an encoder, has one of them open.
	heldQuiet = 3 * time.Second
)

var writtenWait = vmctl.Wait{
	For: "files to be written to the end", Deadline: 10 * time.Minute,
	Hint: "a file that never stops changing, such as a log, belongs in the noise of its app's profile",
}

// awaitWritten waits until some changed files are whole: they have stopped changing, and the active program,
// which is the usual writer, is taking input again. look gives a listing, and which of its paths have changed.
func awaitWritten(ctx context.Context, d vmctl.Desktop, look func(context.Context) ([]model.Entry, []string, error)) error {
	last, paths, err := look(ctx)
	if err != nil || len(paths) == 0 {
		return err
	}
	since := time.Now()
	return writtenWait.Until(ctx, func(ctx context.Context) (bool, error) {
		windows, err := catchUp(ctx, d)
		if err != nil {
			return false, err
		}
		files, paths, err := look(ctx)
		if !slices.Equal(files, last) {
			last, since = files, time.Now()
		}
		if quiet := time.Since(since); err != nil || quiet < writtenQuiet || quiet > heldQuiet {
			return quiet > heldQuiet, err
		}
		processes, err := d.Guest().Processes(ctx)
		return !slices.ContainsFunc(processes, func(p vmctl.Process) bool {
			return slices.ContainsFunc(p.Files, func(path string) bool { return slices.Contains(paths, path) }) &&
				!slices.ContainsFunc(windows, func(w model.Window) bool { return w.PID == p.PID })
		}), err
	})
}
