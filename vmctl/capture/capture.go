// Package capture turns a running guest's files into a state, and a state back into a guest's files.
// It may import model and vmctl.
package capture

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	// transfers is how many files move at once, which hides the round trips and the store's syncs.
	transfers = 8
	// attempts is how often a guest is listed while its files change under the capture. After that each
	// file is kept as it was fetched: a log that never stops growing must not make a capture fail.
	attempts = 3
)

// State captures the files that the extent covers. It fetches only content that the store lacks.
// The snapshot has no readings, and is not yet saved.
func State(ctx context.Context, g vmctl.Guest, store *model.Store, desktopKind string, extent model.Extent) (*model.Snapshot, error) {
	for attempt := 1; ; attempt++ {
		entries, err := g.List(ctx, extent)
		if err != nil {
			return nil, fmt.Errorf("listing the desktop's files: %w", err)
		}
		changed, err := fetchAll(ctx, g, store, entries)
		if err != nil {
			return nil, fmt.Errorf("capturing the desktop's files: %w", err)
		}
		if !changed || attempt == attempts {
			entries = slices.DeleteFunc(entries, func(e model.Entry) bool { return e.Path == "" })
			return model.NewSnapshot(store, desktopKind, extent, entries), nil
		}
	}
}

// fetchAll corrects each entry to what was really fetched, and reports whether any needed it.
func fetchAll(ctx context.Context, g vmctl.Guest, store *model.Store, entries []model.Entry) (bool, error) {
	var changed atomic.Bool
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for i, listed := range entries {
		if listed.Hash == "" || store.Has(listed.Hash) {
			continue
		}
		group.Go(func() (err error) {
			if store.Has(listed.Hash) { // a copy of a file that has been fetched since
				return nil
			}
			if entries[i], err = fetch(ctx, g, store, listed); entries[i] != listed {
				changed.Store(true)
			}
			return err
		})
	}
	err := group.Wait()
	return changed.Load(), err
}

// fetch gives a zero entry for a file that has gone.
func fetch(ctx context.Context, g vmctl.Guest, store *model.Store, entry model.Entry) (model.Entry, error) {
	reader, writer := io.Pipe()
	fetched := make(chan error, 1)
	go func() {
		err := g.Get(ctx, entry.Path, writer)
		_ = writer.CloseWithError(err)
		fetched <- err
	}()
	var size counter
	hash, storeErr := store.Put(io.TeeReader(reader, &size))
	_ = reader.CloseWithError(storeErr)
	switch err := <-fetched; {
	case errors.Is(err, model.ErrAbsent):
		return model.Entry{}, nil
	case errors.Is(err, model.ErrNotRegular), errors.Is(err, model.ErrTooLarge), errors.Is(err, model.ErrUnreadable):
		entry.Hash = ""
		return entry, nil
	case err != nil:
		return entry, err
	}
	entry.Hash, entry.Size = hash, int64(size)
	return entry, storeErr
}

type counter int64

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}
