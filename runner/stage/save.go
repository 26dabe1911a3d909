package stage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// saveAttempts is enough to back out of a nested menu, one level each time.
const saveAttempts = 6

// save has the app write an open document, however it was left: in the middle of an edit, behind another window, or
// under a menu or a dialog.
func (s *Stage) save(ctx context.Context, step model.SetupStep) error {
	file := model.GuestPath(step.Path)
	deadline := cmp.Or(step.Timeout, writeDeadline)
	deadline = vmctl.Stretch(ctx, deadline)
	ctx, cancel := context.WithTimeoutCause(ctx, deadline, &vmctl.TimeoutError{
		Wait: vmctl.Wait{For: "the document to be saved", Deadline: deadline, Hint: "a large one needs a longer timeout"},
	})
	defer cancel()
	err := s.saveFile(ctx, file)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (s *Stage) saveFile(ctx context.Context, file string) error {
	// An app lets go of its document for a moment while it saves.
	if err := s.awaitWrites(ctx); err != nil {
		return err
	}
	doc, ok, err := s.findDocument(ctx, file)
	switch {
	case err != nil:
		return err
	case !ok:
		return errors.New("the document is not open")
	case doc.app.Save.Keys == "":
		return unfit("the profile of %s does not say how it saves", doc.app.Name)
	}
	before, err := s.stamp(ctx, file)
	if err != nil {
		return err
	}
	for range saveAttempts {
		if err := s.clearWay(ctx, doc.window); err != nil {
			return err
		}
		if err := s.press(ctx, doc.app.Save.Keys); err != nil {
			return err
		}
		if after, err := s.stamp(ctx, file); err != nil || after != before {
			return err
		}
		if now, ok, err := s.findDocument(ctx, file); err != nil || ok && !now.app.NeedsSaving(now.window.Title) {
			return err
		}
		// Only now, since the keys that put away a menu would also cancel an edit.
		if doc.app.Save.Dismiss != "" {
			if err := s.press(ctx, doc.app.Save.Dismiss); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("%s did not write the document on %s; it may be read-only", doc.app.Name, doc.app.Save.Keys)
}

// clearWay closes the dialogs of the window's program, which cancels them, and gives the window the keyboard.
func (s *Stage) clearWay(ctx context.Context, window model.Window) error {
	windows, err := s.guest.Windows(ctx)
	if err != nil {
		return err
	}
	for _, other := range slices.Backward(windows) {
		if other.Dialog && other.PID == window.PID {
			if err := s.closeWindow(ctx, other, windowDeadline); err != nil {
				return err
			}
		}
	}
	if err := s.guest.Focus(ctx, window.ID); err != nil {
		return err
	}
	return s.awaitRest(ctx, restOf(window))
}

func (s *Stage) findDocument(ctx context.Context, file string) (document, bool, error) {
	docs, err := s.documents(ctx)
	if err != nil || len(docs) == 0 {
		return document{}, false, err
	}
	// A process knows its files by the paths that links led to.
	target, err := s.shell(ctx, `readlink -m -- "$1"`, file)
	for _, doc := range docs {
		if doc.path == file || doc.path == target {
			return doc, true, err
		}
	}
	return document{}, false, err
}

// stamp changes whenever the file is written, even with the same content. It is empty while there is no file.
func (s *Stage) stamp(ctx context.Context, file string) (string, error) {
	return s.shell(ctx, `stat -L -c '%i %s %y' -- "$1" 2>/dev/null; true`, file)
}
