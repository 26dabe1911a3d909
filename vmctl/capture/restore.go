package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Restore puts a state's files into a fresh guest, and removes from its home what the state knows to be absent.
// A file whose content the state does not hold gets its name and size, and cannot be read.
func Restore(ctx context.Context, g vmctl.Guest, state model.State) error {
	if err := restore(ctx, g, state); err != nil {
		return fmt.Errorf("restoring the state's files: %w", err)
	}
	return nil
}

func restore(ctx context.Context, g vmctl.Guest, state model.State) error {
	wanted, err := state.Entries("/")
	if err != nil {
		return err
	}
	present, err := clearWay(ctx, g, state, wanted)
	if err != nil {
		return err
	}
	var closed []model.Entry // folders that get their mode once they are filled
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for _, entry := range wanted {
		there, ok := present[entry.Path]
		switch {
		case ok && (there == entry || !inHome(entry.Path) && same(there, entry)):
		case entry.Kind == model.KindDir && entry.Mode&0o700 != 0o700:
			closed = append(closed, entry)
		default:
			group.Go(func() error { return place(groupCtx, g, state, entry) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, entry := range slices.Backward(closed) {
		if err := g.Mkdir(ctx, entry.Path, entry.Mode); err != nil {
			return err
		}
	}
	return nil
}

func inHome(path string) bool { return model.Extent{Roots: []string{model.Home}}.Covers(path) }

// same leaves modes aside, which the user cannot set on the system's own files.
func same(a, b model.Entry) bool { return a.Kind == b.Kind && a.Hash == b.Hash && a.Link == b.Link }

// clearWay removes what must go from the guest, and describes what stays.
func clearWay(ctx context.Context, g vmctl.Guest, state model.State, wanted []model.Entry) (map[string]model.Entry, error) {
	extent := model.Extent{Roots: []string{model.Home}}
	kinds, present := map[string]model.EntryKind{}, map[string]model.Entry{}
	for _, entry := range wanted {
		kinds[entry.Path] = entry.Kind
		switch {
		case inHome(entry.Path):
		case entry.Kind != model.KindDir:
			extent.Roots = append(extent.Roots, entry.Path)
		case errors.Is(g.Get(ctx, entry.Path, io.Discard), model.ErrNotRegular): // there already; a listing would descend into it
			present[entry.Path] = entry
		}
	}
	listed, err := g.List(ctx, extent)
	if err != nil {
		return nil, err
	}
	for _, entry := range listed {
		kind, known := kinds[entry.Path]
		if !known && entry.Path != model.Home {
			_, err := state.Stat(entry.Path)
			known = errors.Is(err, model.ErrAbsent)
		}
		if !known || kind == entry.Kind {
			present[entry.Path] = entry
		} else if err := g.Remove(ctx, entry.Path); err != nil {
			return nil, err
		}
	}
	return present, nil
}

func place(ctx context.Context, g vmctl.Guest, state model.State, entry model.Entry) error {
	switch entry.Kind {
	case model.KindDir:
		return g.Mkdir(ctx, entry.Path, entry.Mode)
	case model.KindLink:
		return g.Symlink(ctx, entry.Path, entry.Link)
	case model.KindSpecial:
		return standIn(ctx, g, `mkfifo -m 0 -- "$1"`, entry)
	}
	content, err := state.Open(entry.Path)
	if errors.Is(err, model.ErrTooLarge) || errors.Is(err, model.ErrUnreadable) {
		return standIn(ctx, g, `truncate -s "$2" -- "$1" && chmod 0 -- "$1"`, entry)
	}
	if err != nil {
		return err
	}
	defer content.Close()
	return g.Put(ctx, entry.Path, entry.Mode, content)
}

// standIn makes something that has no content. Reading it must fail, not give zeros or wait for a writer.
func standIn(ctx context.Context, g vmctl.Guest, line string, entry model.Entry) error {
	reading, err := g.Run(ctx, vmctl.Command{Line: `mkdir -p -- "${1%/*}/" && ` + line, Args: []string{entry.Path, strconv.FormatInt(entry.Size, 10)}})
	if err == nil && reading.Code != 0 {
		err = fmt.Errorf("cannot make %s: %s", model.ShortPath(entry.Path), reading.Stderr)
	}
	return err
}
