package model

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// ReviewFormat is the version of a review's file that this build writes.
const ReviewFormat = 1

// ReviewsDir holds a task's reviews. Each is a file that is never changed, so branches merge without conflict.
const ReviewsDir = "reviews"

const maxReviewSize = 1 << 20

// Decision is what a review says of the task.
type Decision string

// The decisions.
const (
	Comment    Decision = "comment"
	Approve    Decision = "approve"
	AskChanges Decision = "ask-changes"
)

// Reviewer is a git identity.
type Reviewer struct {
	Name  string `json:"name"`
	Email string `json:"email"`
}

func (r Reviewer) String() string { return r.Name + " <" + r.Email + ">" }

// Review is one comment or decision.
type Review struct {
	Format   int       `json:"format"`
	Decision Decision  `json:"decision"`
	By       Reviewer  `json:"by"`
	At       time.Time `json:"at"`
	Digest   Hash      `json:"digest"` // of the content that the reviewer saw; see TaskPack.Digest
	Text     string    `json:"text,omitempty"`
	About    string    `json:"about,omitempty"` // what was selected, such as a step of a run
}

func (r Review) check() error {
	switch {
	case r.Decision != Comment && r.Decision != Approve && r.Decision != AskChanges:
		return fmt.Errorf("the decision is %q, and must be %s, %s or %s", r.Decision, Comment, Approve, AskChanges)
	case r.By.Name == "" || r.By.Email == "":
		return errors.New("a review needs its reviewer's name and email")
	case !r.Digest.Valid():
		return fmt.Errorf("the digest %q is not a hash", r.Digest)
	case r.Decision != Approve && strings.TrimSpace(r.Text) == "":
		return errors.New("write what the author should know")
	default:
		return nil
	}
}

// Reviews is a task's reviews, oldest first.
type Reviews []Review

// ReadReviews reads the reviews of the task in dir. One that cannot be read is an error, since it may be an objection.
func ReadReviews(dir string) (Reviews, error) {
	files := folder{root: dir}
	entries, err := fs.ReadDir(files, ReviewsDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("listing the reviews: %w", err)
	}
	var all Reviews
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || path.Ext(entry.Name()) != ".json" {
			continue
		}
		var review Review
		name := path.Join(ReviewsDir, entry.Name())
		data, err := readLimited(files, name, maxReviewSize)
		if err == nil {
			data = []byte(strings.TrimPrefix(string(data), byteOrderMark))
			err = decodeVersioned(data, &review, &review.Format, ReviewFormat)
		}
		if err = cmp.Or(err, review.check()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		all = append(all, review)
	}
	slices.SortStableFunc(all, func(a, b Review) int { return a.At.Compare(b.At) })
	return all, nil
}

// AddReview stores a review of the task in dir. It comes after all that are there, whatever the clock says.
func AddReview(dir string, review Review) error {
	earlier, err := ReadReviews(dir)
	if err = cmp.Or(review.check(), err); err != nil {
		return err
	}
	review.Format, review.At = ReviewFormat, review.At.UTC().Truncate(time.Second)
	if n := len(earlier); n > 0 && !review.At.After(earlier[n-1].At) {
		review.At = earlier[n-1].At.Add(time.Second)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(review); err != nil {
		return err
	}
	if text.Len() > maxReviewSize {
		return fmt.Errorf("a review may have %d MiB at most", maxReviewSize>>20)
	}
	data := []byte(text.String())
	name := fmt.Sprintf("%s-%.8s.json", review.At.Format("20060102-150405"), HashOf(data))
	return folder{root: dir}.writeFile(path.Join(ReviewsDir, name), data)
}

// ReviewStatus is where a task stands with its reviewers.
type ReviewStatus string

// The statuses.
const (
	Unreviewed       ReviewStatus = ""
	Approved         ReviewStatus = "approved"
	ChangesAsked     ReviewStatus = "changes asked"
	ApprovalLapsed   ReviewStatus = "approval lapsed" // the task has changed since it was approved
	Revised          ReviewStatus = "revised"         // it has changed since changes were asked for
	ReviewUnreadable ReviewStatus = "unreadable"      // a review or the task's content cannot be read
	ReviewPending    ReviewStatus = "pending"         // a listing has not worked it out yet
)

// Decided reports whether anyone has approved or asked for changes.
func (rs Reviews) Decided() bool {
	return slices.ContainsFunc(rs, func(r Review) bool { return r.Decision != Comment })
}

// Status is that of the content with this digest, and the review that settles it. Only each reviewer's latest decision
// counts, and one who asks for changes to this content outweighs all who approve it.
func (rs Reviews) Status(digest Hash) (status ReviewStatus, by Review) {
	heard := map[string]bool{}
	for _, r := range slices.Backward(rs) {
		reviewer := strings.ToLower(r.By.Email)
		if r.Decision == Comment || heard[reviewer] {
			continue
		}
		heard[reviewer] = true
		switch current := r.Digest == digest; {
		case current && r.Decision == AskChanges:
			return ChangesAsked, r
		case current && status != Approved:
			status, by = Approved, r
		case status == Unreviewed && r.Decision == Approve:
			status, by = ApprovalLapsed, r
		case status == Unreviewed:
			status, by = Revised, r
		}
	}
	return status, by
}
