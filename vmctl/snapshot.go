package vmctl

import (
	"context"
	"errors"
	"time"
)

// ErrNoSnapshot is wrapped by the error of a Start whose Spec.From is not there.
var ErrNoSnapshot = errors.New("there is no such snapshot")

// SnapshotID says where a snapshot is kept: under a name, under a key, or both. Start goes by the name if there is one.
type SnapshotID struct {
	Name string // an author's, kept until it is deleted
	Key  string // a digest of all that led to it; such a snapshot is dropped when room is short or the image changes
}

// Snapshot describes a named snapshot.
type Snapshot struct {
	Name  string
	Taken time.Time
}

// SnapshotKeeper is a Provider whose desktops are Snapshotters, and can start from what those have saved.
type SnapshotKeeper interface {
	// Snapshots lists the named ones, the oldest first.
	Snapshots() []Snapshot
	DeleteSnapshot(name string) error
	// Holds reports whether there is a snapshot under the key of the spec's From.
	Holds(spec Spec) bool
}

// Snapshotter is a Desktop that can be saved whole, with its running programs.
type Snapshotter interface {
	// Snapshot replaces any that has the name or key. The desktop stands still meanwhile, and then carries on.
	Snapshot(ctx context.Context, id SnapshotID) error
}
