package setup

import (
	"context"
	"path"
	"path/filepath"
	"strings"

	"deskstudio/ui/kit"
	"deskstudio/workspace"
)

// drop adds host files to the task, and starts a desktop that is off so that the author sees them.
func (p *pane) drop(paths []string) {
	p.desk.Go(func(ctx context.Context) error { return p.scope.Desk.Drop(ctx, paths) }, func() {
		p.scope.OfferUndo("Added "+names(paths, "file")+" to the desktop's Documents.", "Add files")
		if p.scope.Desk.Status().State == workspace.DeskOff {
			p.desk.Start()
		}
	})
}

func (p *pane) captureInitial() {
	var found workspace.Captured
	stepsBefore := len(p.scope.Doc.Task().Setup)
	p.desk.Go(func(ctx context.Context) (err error) {
		found, err = p.scope.Desk.CaptureInitial(ctx)
		return err
	}, func() {
		switch said := describe(found); {
		case said != "":
			p.scope.OfferUndo("Captured the initial state: "+said+".", "Capture initial state")
		case len(p.scope.Doc.Task().Setup) < stepsBefore:
			p.scope.OfferUndo("Captured the initial state: what you closed is no longer opened.", "Capture initial state")
		default:
			p.scope.Shell.Toast("Nothing new to capture. To keep changes to an open document, save it first.")
		}
	})
}

func describe(found workspace.Captured) string {
	var parts []string
	add := func(verb string, paths []string, noun string) {
		if len(paths) > 0 {
			parts = append(parts, verb+" "+names(paths, noun))
		}
	}
	add("keeps", found.Assets, "file")
	add("removes", found.Removed, "file")
	add("opens", found.Opened, "window")
	return strings.Join(parts, "; ")
}

// names lists a few paths by their last part, and counts many.
func names(paths []string, noun string) string {
	const mostNamed = 3
	if len(paths) > mostNamed {
		return kit.Count(len(paths), noun)
	}
	short := make([]string, len(paths))
	for i, whole := range paths {
		short[i] = path.Base(filepath.ToSlash(whole))
	}
	return strings.Join(short, ", ")
}
