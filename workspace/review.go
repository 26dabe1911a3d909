package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"deskstudio/model"
)

// ErrChangedSinceSeen means that a decision is about content that the task no longer has.
var ErrChangedSinceSeen = errors.New("the task has changed since you looked at it; look again before you decide")

// GitIdentity is who git would name as the author of a commit in dir. Reading the configuration runs no hook, filter or
// monitor, and the pager is turned off.
func GitIdentity(ctx context.Context, dir string) (model.Reviewer, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	git := exec.CommandContext(ctx, "git", "--no-pager", "-C", dir, "config", "--null", "--get-regexp", `^user\.(name|email)$`)
	output, err := git.Output()
	var exit *exec.ExitError
	switch {
	case errors.As(err, &exit) && exit.ExitCode() == 1: // neither is set
	case exit != nil:
		return model.Reviewer{}, fmt.Errorf("reading your git identity: %w: %s", err, strings.TrimSpace(string(exit.Stderr)))
	case err != nil:
		return model.Reviewer{}, fmt.Errorf("a review carries your git identity, and git cannot be run: %w", err)
	}
	settings := map[string]string{}
	for setting := range strings.SplitSeq(string(output), "\x00") {
		key, value, _ := strings.Cut(setting, "\n")
		settings[key] = strings.TrimSpace(value)
	}
	who := model.Reviewer{Name: settings["user.name"], Email: settings["user.email"]}
	if who.Name == "" || who.Email == "" {
		return model.Reviewer{}, errors.New("a review carries your git identity, and git has none. Set it with " +
			`git config --global user.name "Your Name" and git config --global user.email you@example.com`)
	}
	return who, nil
}

// Submit adds a review to the task in dir. Its digest is that of what the reviewer saw: a decision is refused if the
// task is no longer that.
func Submit(dir string, review model.Review) error {
	if review.Decision != model.Comment {
		digest, err := digestOf(dir)
		if err != nil {
			return err
		}
		if digest != review.Digest {
			return ErrChangedSinceSeen
		}
	}
	review.At, review.Text = time.Now(), strings.TrimSpace(review.Text)
	return model.AddReview(dir, review)
}

func digestOf(dir string) (model.Hash, error) {
	pack, err := model.OpenTask(dir)
	if err != nil {
		return "", err
	}
	defer pack.Close()
	return pack.Digest()
}

// RequireApproved refuses, with a model.Problems, a task whose present content is not approved.
func RequireApproved(pack *model.TaskPack) error {
	refuse := func(message, fix string) error { return model.Problems{{File: pack.Path, Message: message, Fix: fix}} }
	if pack.Manifest != nil {
		return refuse("a bundle holds no reviews, so it is not approved", "Build from the task's folder.")
	}
	reviews, err := model.ReadReviews(pack.Path)
	if err != nil {
		return fmt.Errorf("%s: %w", pack.Path, err)
	}
	digest, err := pack.Digest()
	if err != nil {
		return err
	}
	const again = "Have it approved in the window's Review view."
	switch status, review := reviews.Status(digest); status {
	case model.Approved:
		return nil
	case model.ChangesAsked:
		return refuse(fmt.Sprintf("the task is not approved: %q asked for changes: %q", review.By, review.Text), again)
	case model.ApprovalLapsed:
		return refuse(fmt.Sprintf("the approval by %q has lapsed: the task has changed since", review.By), again)
	default:
		return refuse("the task is not approved", again)
	}
}

// firstDigests is how many reviewed tasks a first listing verifies. Each later one may double what is known.
const firstDigests = 250

// Pending reports whether a listing has put off a review status, and is to be asked for again.
func Pending(all []Summary) bool {
	return slices.ContainsFunc(all, func(s Summary) bool { return s.Review == model.ReviewPending })
}

// digestBudget is how many tasks the next listing may verify for the first time. The caller holds w.mu.
func (w *Workspace) digestBudget() *atomic.Int64 {
	var budget atomic.Int64
	budget.Store(firstDigests)
	for _, known := range w.listed {
		if known.standing.stamp != "" {
			budget.Add(1)
		}
	}
	return &budget
}

// standing is a task's review status, with what tells whether it still holds.
type standing struct {
	status model.ReviewStatus
	stamp  model.Hash
}

// standingOf costs one stat for a task without reviews, and reads the content of another only when a file has changed.
// The first look at a task takes one from budget, and is put off if that is spent.
func standingOf(dir string, known standing, budget *atomic.Int64) standing {
	if !exists(filepath.Join(dir, model.ReviewsDir)) {
		return standing{}
	}
	if known.stamp == "" && budget.Add(-1) < 0 {
		return standing{status: model.ReviewPending}
	}
	now := standing{stamp: stampOf(dir)}
	if now.stamp == known.stamp {
		return known
	}
	reviews, err := model.ReadReviews(dir)
	if err == nil && reviews.Decided() {
		var digest model.Hash
		digest, err = digestOf(dir)
		now.status, _ = reviews.Status(digest)
	}
	if err != nil {
		now.status = model.ReviewUnreadable
	}
	return now
}

// stampOf sums up the names, sizes and times of a task's files, less its runs' stores, and of the workspace's functions.
func stampOf(dir string) model.Hash {
	var stamp []byte
	add := func(name string) {
		if info, err := os.Lstat(name); err == nil {
			stamp = fmt.Appendln(stamp, name, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	runs := filepath.Join(dir, model.RunsDir)
	// A folder that cannot be listed fails the digest, which says why.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && (filepath.Dir(name) == runs || entry.Name() == ".git") {
			return filepath.SkipDir
		}
		add(name)
		return nil
	})
	if shared := model.FindFunctions(dir); shared != "" {
		add(filepath.Join(shared, model.FunctionsFile))
	}
	return model.HashOf(stamp)
}

// WatchTask calls changed, from another goroutine and until ctx ends, when the task in dir, its runs or its reviews change.
func WatchTask(ctx context.Context, dir string, changed func()) error {
	runs := filepath.Join(dir, model.RunsDir)
	return watchTree(ctx, dir, func(folder string) bool { return filepath.Clean(folder) != runs }, func([]string) { changed() })
}
