package workspace

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner"
	"deskstudio/vmctl/desktoptest"
)

// reviewed is a workspace with one task that has a reference and a wrong run.
type reviewed struct {
	testing.TB
	*Workspace
	dir  string
	runs *model.Runs
}

func newReviewed(t testing.TB) reviewed {
	w, err := Open(t.TempDir())
	require.NoError(t, err)
	dir := taskIn(t, filepath.Join(w.Dir(), "note"), noteTask)
	runs := model.OpenRuns(filepath.Join(dir, model.RunsDir))
	noteRun(t, runs, model.ReferenceRun, model.VerdictPass, "done")
	noteRun(t, runs, "typo", model.VerdictFail, "dome")
	return reviewed{t, w, dir, runs}
}

func (r reviewed) review(name string, decision model.Decision) model.Review {
	digest, err := digestOf(r.dir)
	require.NoError(r, err)
	return model.Review{Decision: decision, By: model.Reviewer{Name: name, Email: name + "@example.com"}, Digest: digest, Text: "seen"}
}

func (r reviewed) submit(name string, decision model.Decision) {
	require.NoError(r, Submit(r.dir, r.review(name, decision)))
}

// status is the library's, once the build is seen to agree with it.
func (r reviewed) status() model.ReviewStatus {
	all, err := r.List(r.Context())
	require.NoError(r, err)
	pack, err := model.OpenTask(r.dir)
	require.NoError(r, err)
	assert.Equal(r, all[0].Review == model.Approved, RequireApproved(pack) == nil)
	return all[0].Review
}

func (r reviewed) editRun(name string, edit func(*model.Run)) {
	run, err := r.runs.Load(name)
	require.NoError(r, err)
	edit(run)
	require.NoError(r, r.runs.Save(run))
}

func TestApprovalLapsesWithTheContentAndNotWithItsSpelling(t *testing.T) {
	text := func(old, with string) func(reviewed) {
		return func(r reviewed) {
			write(r, filepath.Join(r.dir, model.TaskFile), strings.ReplaceAll(noteTask, old, with))
		}
	}
	for want, edits := range map[model.ReviewStatus]map[string]func(reviewed){
		model.Approved: {
			"a comment":    text("A person's", "Another"),
			"line ends":    text("\n", "\r\n"),
			"a screenshot": func(r reviewed) { r.editRun("typo", func(run *model.Run) { run.Steps[0].After = model.HashOf(nil) }) },
			"a run's line ends": func(r reviewed) {
				file := filepath.Join(r.dir, model.RunsDir, "typo.run.jsonl")
				write(r, file, strings.ReplaceAll(read(r, file), "\n", "\r\n"))
			},
		},
		model.ApprovalLapsed: {
			"a check":         text(`== "done"`, `!= "to do"`),
			"the instruction": text("Replace", "Overwrite"),
			"an asset":        func(r reviewed) { write(r, filepath.Join(r.dir, "assets", "note.txt"), "done") },
			"a mark":          func(r reviewed) { r.editRun("typo", func(run *model.Run) { run.Expect = "" }) },
			"a run less":      func(r reviewed) { require.NoError(r, r.runs.Delete("typo")) },
		},
	} {
		for name, edit := range edits {
			t.Run(name, func(t *testing.T) {
				r := newReviewed(t)
				r.submit("one", model.Approve)
				require.Equal(t, model.Approved, r.status())
				edit(r)
				assert.Equal(t, want, r.status())
			})
		}
	}
}

func TestAnObjectionStandsUntilItsReviewerOrTheTaskChanges(t *testing.T) {
	r := newReviewed(t)
	r.submit("one", model.Comment)
	assert.Equal(t, model.Unreviewed, r.status())
	r.submit("one", model.AskChanges)
	r.submit("two", model.Approve)
	assert.Equal(t, model.ChangesAsked, r.status())
	r.submit("one", model.Approve)
	assert.Equal(t, model.Approved, r.status())
	r.submit("two", model.AskChanges)

	seen := r.review("one", model.Approve)
	require.NoError(t, r.runs.Delete("typo"))
	assert.Equal(t, model.Revised, r.status())
	assert.ErrorIs(t, Submit(r.dir, seen), ErrChangedSinceSeen)
	r.submit("one", model.Approve)
	assert.Equal(t, model.Approved, r.status())

	copied, err := r.Duplicate(r.dir)
	require.NoError(t, err)
	assert.NoDirExists(t, filepath.Join(copied, model.ReviewsDir))

	write(t, filepath.Join(r.dir, model.ReviewsDir, "later.json"), `{"format": 2}`)
	assert.Equal(t, model.ReviewUnreadable, r.status())
	_, err = model.ReadReviews(r.dir)
	assert.ErrorIs(t, err, model.ErrNewerFormat)
}

func TestOnlyAnApprovedTaskIsBuiltOnRequestAndBuildingKeepsItSo(t *testing.T) {
	r, out := newReviewed(t), t.TempDir()
	build := func() (outcome error) {
		require.NoError(t, BuildAll(t.Context(), []string{r.dir}, desktoptest.Sandbox(t), out, true, func(_ string, _ Built, err error) { outcome = err }))
		return outcome
	}
	assert.ErrorAs(t, build(), new(model.Problems))
	assert.NoFileExists(t, filepath.Join(out, "note"+model.BundleSuffix))
	r.submit("one", model.Approve)
	require.NoError(t, build())
	assert.FileExists(t, filepath.Join(out, "note"+model.BundleSuffix))
	assert.Equal(t, model.Approved, r.status())
}

func TestAnEpisodeFromADesktopIsKeptWhole(t *testing.T) {
	r, results := newReviewed(t), filepath.Join(t.TempDir(), "results")
	played, err := runner.RunBatch(t.Context(), runner.BatchOptions{Paths: []string{r.dir}, Agent: "noop", Provider: desktoptest.Sandbox(t), Out: results})
	require.NoError(t, err)
	d, err := r.OpenEpisode(t.Context(), results, played[0], nil)
	require.NoError(t, err)
	name, err := d.Mark(d.Runs[3], model.VerdictFail)
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(results))

	d, err = OpenDossier(t.Context(), r.dir, nil)
	require.NoError(t, err)
	kept := d.Runs[slices.IndexFunc(d.Runs, func(e Exhibit) bool { return e.Name == name })]
	assert.Equal(t, model.VerdictFail, kept.Judgement.Verdict, kept.Judgement.Reason)
	assert.False(t, kept.Stale)
	assert.True(t, kept.Store.Shots().Has(kept.Run.Steps[0].Before))
}

func TestTheIdentityIsGitsAndItsRepositoryRunsNothing(t *testing.T) {
	dir, global := t.TempDir(), filepath.Join(t.TempDir(), "config")
	t.Setenv("GIT_CONFIG_GLOBAL", global)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	require.NoError(t, exec.Command("git", "init", "-q", dir).Run())
	_, err := GitIdentity(t.Context(), dir)
	assert.ErrorContains(t, err, "git config --global user.name")

	write(t, global, "[user]\nname = A Reviewer\nemail = home@example.com\n")
	write(t, filepath.Join(dir, ".git", "config"),
		"[user]\nemail = work@example.com\n[core]\nfsmonitor = touch ran\npager = touch ran\n[pager]\nconfig = touch ran\n[alias]\nconfig = !touch ran\n")
	who, err := GitIdentity(t.Context(), dir)
	require.NoError(t, err)
	assert.Equal(t, model.Reviewer{Name: "A Reviewer", Email: "work@example.com"}, who)
	assert.NoFileExists(t, filepath.Join(dir, "ran"))
}

func TestAMarkedEpisodeBecomesATestOfTheChecks(t *testing.T) {
	r, results := newReviewed(t), t.TempDir()
	noteRun(t, model.OpenRuns(filepath.Join(results, model.RunsDir)), "typo", "", "Done")
	result := runner.Result{Task: "note", Run: "typo", Verdict: model.VerdictFail, Path: filepath.Join(results, "gone.taskbundle")}
	doc, err := OpenDocument(r.dir)
	require.NoError(t, err)
	defer doc.Close()

	for _, expect := range []model.Verdict{model.VerdictFail, model.VerdictPass} {
		d, err := r.OpenEpisode(t.Context(), results, result, nil)
		require.NoError(t, err)
		require.Len(t, d.Runs, 4)
		name, err := d.Mark(d.Runs[3], expect)
		require.NoError(t, err)
		assert.Equal(t, "typo-2", name)
	}
	require.NoError(t, os.RemoveAll(results))
	d, err := OpenDossier(t.Context(), r.dir, nil)
	require.NoError(t, err)
	assert.Equal(t, model.VerdictFail, d.Runs[3].Judgement.Verdict)
	assert.False(t, d.Runs[3].AsExpected())
	assert.ErrorContains(t, d.WhyUnmarkable(d.Runs[1]), "reference")
	eventually(t, "the open document has the run", func() bool { return len(doc.RunNames()) == 3 })
}

func TestATraceFindsWhereACheckTurned(t *testing.T) {
	r := newReviewed(t)
	done, err := r.runs.Load(model.ReferenceRun)
	require.NoError(t, err)
	r.editRun("typo", func(run *model.Run) {
		key := model.Action{Type: model.Type, Text: "x"}
		run.Steps = []model.Step{{Action: key}, {Action: key, State: done.End}, {Action: key}, {Action: key, State: run.End}, run.Steps[1]}
	})
	d, err := OpenDossier(t.Context(), r.dir, nil)
	require.NoError(t, err)
	trace, err := d.Trace(t.Context(), d.Runs[2], nil)
	require.NoError(t, err)
	step, holds := trace.Since(0)
	assert.Equal(t, 3, step)
	assert.False(t, holds)
	gained, lost := trace.Turns()
	assert.Equal(t, map[int]int{1: 1}, gained)
	assert.Equal(t, map[int]int{3: 1}, lost)
}

func TestManyReviewedTasksAreVerifiedInRounds(t *testing.T) {
	w, err := Open(t.TempDir())
	require.NoError(t, err)
	for i := range firstDigests + 1 {
		dir := filepath.Join(w.Dir(), fmt.Sprint(i))
		require.NoError(t, os.MkdirAll(filepath.Join(dir, model.ReviewsDir), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, model.TaskFile), []byte(noteTask), 0o644))
	}
	for _, pending := range []bool{true, false} {
		all, err := w.List(t.Context())
		require.NoError(t, err)
		assert.Equal(t, pending, Pending(all))
	}
}

// BenchmarkListApproved lists 1,000 approved tasks until every status is known.
func BenchmarkListApproved(b *testing.B) {
	r := newReviewed(b)
	r.submit("one", model.Approve)
	for i := 1; i < 1000; i++ {
		require.NoError(b, os.CopyFS(fmt.Sprintf("%s-%d", r.dir, i), os.DirFS(r.dir)))
	}
	for _, name := range []string{"first", "again"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if name == "first" {
					r.listed = nil
				}
				for pending := true; pending; {
					all, err := r.List(b.Context())
					require.NoError(b, err)
					pending = Pending(all)
				}
			}
		})
	}
}
