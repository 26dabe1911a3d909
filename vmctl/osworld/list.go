package osworld

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"deskstudio/model"
	"deskstudio/vmctl/guest"
	"deskstudio/vmctl/guest/wire"
)

const (
	// walkBudget is how many entries the agent lists before it asks which folders to go on with. It knows no extent.
	walkBudget = 2000
	// maxWalked bounds all that is listed on the way, covered or not.
	maxWalked = 5 * wire.MaxEntries
)

type walked struct {
	model.Entry
	Stamp  string // differs after any write; empty for a file that has only just changed
	Unread bool   // a folder whose children are not listed
}

// hashCache holds the files of the last listing, by path.
type hashCache struct {
	sync.Mutex
	files map[string]walked
}

// List describes all that the extent covers. Every path that it returns is clean, absolute and covered.
func (g *Guest) List(ctx context.Context, extent model.Extent) ([]model.Entry, error) {
	found, err := g.walk(ctx, extent)
	if err != nil {
		return nil, err
	}
	if err := g.hash(ctx, found); err != nil {
		return nil, err
	}
	entries := make([]model.Entry, len(found))
	for i, f := range found {
		entries[i] = f.Entry
	}
	slices.SortFunc(entries, func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) })
	if err := guest.CheckListing(entries, extent); err != nil {
		return nil, fmt.Errorf("the guest's list of files is unsound: %w", err)
	}
	return entries, nil
}

func (g *Guest) walk(ctx context.Context, extent model.Extent) ([]walked, error) {
	found, total := map[string]walked{}, 0
	for next := slices.Concat(extent.Roots, extent.Keep); len(next) > 0; {
		starts := [][2]string{}
		for _, path := range next {
			if native, err := g.machine.native(path); err == nil {
				starts = append(starts, [2]string{model.GuestPath(path), native})
			}
		}
		var listed []walked
		if err := g.ask(ctx, "files.walk", args{"starts": starts, "budget": walkBudget}, &listed); err != nil {
			return nil, err
		}
		next = nil
		for _, entry := range listed {
			if entry.Hash = ""; extent.Covers(entry.Path) {
				found[entry.Path] = entry
			}
			if entry.Unread && !extent.Skips(entry.Path) {
				next = append(next, entry.Path)
			}
		}
		if total += max(len(listed), walkBudget); len(found) > wire.MaxEntries || total > maxWalked {
			return nil, fmt.Errorf("the list of files %w: there are more than %d", model.ErrTooLarge, wire.MaxEntries)
		}
	}
	return slices.Collect(maps.Values(found)), nil
}

// hash fills in the hashes, smallest first, so that when there is too much it is the largest that go without.
func (g *Guest) hash(ctx context.Context, found []walked) error {
	slices.SortFunc(found, func(a, b walked) int { return cmp.Or(cmp.Compare(a.Size, b.Size), strings.Compare(a.Path, b.Path)) })
	g.hashes.Lock()
	known := g.hashes.files
	g.hashes.Unlock()
	var wanted []*walked
	var paths []string
	room := int64(wire.MaxListedBytes)
	for i := range found {
		f := &found[i]
		if f.Kind != model.KindFile || f.Size > min(room, model.MaxFileSize) {
			continue
		}
		room -= f.Size
		if before := known[f.Path]; f.Stamp != "" && before.Stamp == f.Stamp {
			f.Hash = before.Hash
		} else if native, err := g.machine.native(f.Path); err == nil {
			wanted, paths = append(wanted, f), append(paths, native)
		}
	}
	var hashed []model.Entry
	if len(paths) > 0 {
		if err := g.ask(ctx, "files.hashes", args{"paths": paths, "limit": int64(model.MaxFileSize)}, &hashed); err != nil {
			return err
		}
	}
	if len(hashed) != len(wanted) {
		return errors.New("the guest's list of files is unsound: it hashed others than were asked for")
	}
	for i, h := range hashed {
		if h.Hash != "" {
			wanted[i].Hash, wanted[i].Size = h.Hash, h.Size
		}
	}
	g.hashes.keep(found)
	return nil
}

func (c *hashCache) keep(found []walked) {
	files := map[string]walked{}
	for _, f := range found {
		if f.Hash != "" {
			files[f.Path] = f
		}
	}
	c.Lock()
	defer c.Unlock()
	if len(c.files) < wire.MaxEntries { // a small listing between two large ones must not empty it
		for path, f := range c.files {
			if _, listed := files[path]; !listed {
				files[path] = f
			}
		}
	}
	c.files = files
}
