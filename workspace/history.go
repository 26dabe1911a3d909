package workspace

import (
	"io/fs"
	"maps"
	"time"

	"deskstudio/model"
)

const (
	maxUndo = 500
	// typingPause is the longest gap over which edits with one label are one undo step.
	typingPause = 2 * time.Second
)

// asset is one version of a file in the task's folder. Its content is in the task's store.
// The zero asset is no file.
type asset struct {
	hash model.Hash
	mode fs.FileMode
}

// revision gives new values to some parts of a document.
type revision struct {
	label  string
	task   *model.Task           // nil leaves the task alone
	runs   map[string]*model.Run // a nil run is deleted
	assets map[string]asset      // by slash path in the task's folder
}

func (r revision) empty() bool { return r.task == nil && len(r.runs) == 0 && len(r.assets) == 0 }

// over is r, and whatever of under it does not replace.
func (r revision) over(under revision) revision {
	if r.task == nil {
		r.task = under.task
	}
	r.runs, r.assets = overlay(under.runs, r.runs), overlay(under.assets, r.assets)
	return r
}

func overlay[V any](under, over map[string]V) map[string]V {
	both := make(map[string]V, len(under)+len(over))
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// history holds the revisions that would undo, and redo, the edits.
type history struct {
	undo, redo []revision
	lastEdit   time.Time
}

// push notes an edit by its inverse. Only typing is joined to the edit before it.
func (h *history) push(inverse revision, typing bool) {
	last := len(h.undo) - 1
	if typing && last >= 0 && h.undo[last].label == inverse.label && time.Since(h.lastEdit) < typingPause {
		h.undo[last] = h.undo[last].over(inverse)
	} else {
		h.undo = append(h.undo[max(0, len(h.undo)+1-maxUndo):], inverse)
	}
	h.redo, h.lastEdit = nil, time.Now()
}
