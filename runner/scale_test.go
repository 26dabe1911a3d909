package runner

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/runner/internal/tasktest"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

const smallTask = "screen: 320x240\nphases: [{say: Go.}]\nchecks:\n  - name: Absent\n    expr: not exists(\"~/a\")\n"

// countedDesktops fails its first starts, and counts them all.
type countedDesktops struct {
	vmctl.Provider
	starts, failures atomic.Int32
}

func (c *countedDesktops) Start(ctx context.Context, spec vmctl.Spec) (vmctl.Desktop, error) {
	c.starts.Add(1)
	if c.failures.Add(-1) >= 0 {
		return nil, errors.New("no desktop today")
	}
	return c.Provider.Start(ctx, spec)
}

func linesIn(t testing.TB, dir, name string) int {
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return strings.Count(string(data), "\n")
}

func TestRepeatingABatchReusesOnlyResultsOfTheSameTaskAndAgent(t *testing.T) {
	desktops := &countedDesktops{Provider: desktoptest.Sandbox(t)}
	task := tasktest.Write(t, "small", smallTask, nil)
	opts := BatchOptions{Paths: []string{task}, Agent: "noop", Provider: desktops, Out: t.TempDir()}
	played := func() int32 {
		desktops.starts.Store(0)
		results, err := RunBatch(t.Context(), opts)
		require.NoError(t, err)
		require.Len(t, results, max(opts.Repeat, 1))
		return desktops.starts.Load()
	}
	assert.EqualValues(t, 1, played())
	assert.FileExists(t, filepath.Join(opts.Out, "deskcraft", "studio", "screenshot", "noop", "multi_app", "small", "result.txt"))
	assert.EqualValues(t, 0, played())
	opts.Repeat = 2
	assert.EqualValues(t, 1, played())
	opts.Repeat, opts.Variant = 1, "another"
	assert.EqualValues(t, 1, played())
	opts.Paths = []string{tasktest.Write(t, "small", strings.Replace(smallTask, "Go.", "Go on.", 1), nil)}
	assert.EqualValues(t, 1, played())
	assert.Equal(t, 4, linesIn(t, opts.Out, ResultsFile))
}

func TestAFaultBeforeTheFirstActionIsTriedAgainAndEveryAttemptKept(t *testing.T) {
	desktops := &countedDesktops{Provider: desktoptest.Sandbox(t)}
	desktops.failures.Store(maxAttempts + 1)
	opts := BatchOptions{Paths: []string{tasktest.Write(t, "small", smallTask, nil)}, Agent: "noop", Provider: desktops, Out: t.TempDir()}
	for _, want := range []model.Verdict{model.VerdictError, model.VerdictPass} {
		_, err := RunBatch(t.Context(), opts)
		require.NoError(t, err)
		results, err := ReadResults(opts.Out)
		require.NoError(t, err)
		require.Len(t, results, 1)
		assert.Equal(t, want, results[0].Verdict)
	}
	assert.Equal(t, maxAttempts+1, linesIn(t, opts.Out, AttemptsFile))
}

// patientAgent does not finish its first episode before another desktop has been started.
type patientAgent struct {
	noopAgent
	desktops     *countedDesktops
	active, most *atomic.Int32
}

func (a patientAgent) Begin(context.Context, Briefing) (Session, error) {
	a.most.Store(max(a.most.Load(), a.active.Add(1)))
	return a, nil
}

func (a patientAgent) Close() error { a.active.Add(-1); return nil }

func (a patientAgent) Reply(ctx context.Context, _ Observation) iter.Seq2[model.Action, error] {
	err := vmctl.Wait{For: "the next desktop", Deadline: time.Minute}.Until(ctx, func(context.Context) (bool, error) {
		return a.desktops.starts.Load() > 1, nil
	})
	return func(yield func(model.Action, error) bool) { yield(model.Action{Type: model.Done}, err) }
}

func TestTheNextDesktopIsPreparedWhileOneAgentWorks(t *testing.T) {
	agent := patientAgent{desktops: &countedDesktops{Provider: desktoptest.Sandbox(t)}, active: new(atomic.Int32), most: new(atomic.Int32)}
	results, err := RunBatch(t.Context(), BatchOptions{
		Paths: []string{tasktest.Write(t, "small", smallTask, nil)}, Custom: agent, Provider: agent.desktops, Repeat: 3, Out: t.TempDir(),
	})
	require.NoError(t, err)
	for _, result := range results {
		assert.Equal(t, model.Finished, result.Ending)
	}
	assert.EqualValues(t, 1, agent.most.Load())
}

func TestRescoreJudgesOldEpisodesWithAMendedEvaluatorAndNoDesktop(t *testing.T) {
	task, out := tasktest.Write(t, "small", smallTask, nil), t.TempDir()
	_, err := RunBatch(t.Context(), BatchOptions{Paths: []string{task}, Agent: "noop", Provider: desktoptest.Sandbox(t), Out: out})
	require.NoError(t, err)

	broken := tasktest.Write(t, "small", strings.Replace(smallTask, "exists", "exits", 1), nil)
	_, err = Rescore(t.Context(), RescoreOptions{Dir: out, Tasks: []string{broken}})
	assert.ErrorContains(t, err, "exits")
	assert.NoFileExists(t, filepath.Join(out, PreviousFile))

	mended := tasktest.Write(t, "small", strings.Replace(smallTask, "not ", "", 1), nil)
	changes, err := Rescore(t.Context(), RescoreOptions{Dir: out, Tasks: []string{mended}})
	require.NoError(t, err)
	assert.Equal(t, model.VerdictPass, changes[0].Was.Verdict)
	results, err := ReadResults(out)
	require.NoError(t, err)
	assert.Equal(t, model.VerdictFail, results[0].Verdict)
	score, err := os.ReadFile(filepath.Join(string(theirs(out, results[0])), "result.txt"))
	require.NoError(t, err)
	assert.Equal(t, "0\n", string(score))
}

// BenchmarkMemoryOver200Episodes reports the largest live heap between episodes, early and late.
func BenchmarkMemoryOver200Episodes(b *testing.B) {
	for b.Loop() {
		var heaps []float64
		_, err := RunBatch(b.Context(), BatchOptions{
			Paths: []string{tasktest.Write(b, "small", strings.Replace(smallTask, "320x240", "1920x1080", 1), nil)},
			Agent: "noop", Provider: desktoptest.Sandbox(b), Repeat: 200, Out: b.TempDir(),
			OnResult: func(Result) {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				heaps = append(heaps, float64(stats.HeapAlloc)/(1<<20))
			},
		})
		require.NoError(b, err)
		b.ReportMetric(slices.Max(heaps[:50]), "MiB-in-first-50")
		b.ReportMetric(slices.Max(heaps[150:]), "MiB-in-last-50")
	}
}

// BenchmarkRescore1000Episodes judges episodes of the shipped Calc task, each of which ends in a workbook of its own.
func BenchmarkRescore1000Episodes(b *testing.B) {
	pack, out := tasktest.Open(b, "../tasks/calc/order-totals"), b.TempDir()
	runs := model.OpenRuns(filepath.Join(out, model.RunsDir))
	require.NoError(b, os.CopyFS(filepath.Join(out, model.RunsDir), os.DirFS(filepath.Join(pack.Path, model.RunsDir))))
	run, err := pack.Reference()
	require.NoError(b, err)
	end, err := runs.State(run.End)
	require.NoError(b, err)
	book := slices.IndexFunc(end.Files, func(e model.Entry) bool { return strings.HasSuffix(e.Path, ".xlsx") })
	data, err := runs.Store().Read(end.Files[book].Hash)
	require.NoError(b, err)
	var results []Result
	for i := range 1000 {
		// Another comment at the end of the zip makes another file.
		own, files := fmt.Appendf(slices.Clone(data[:len(data)-2]), "\x04\x00%04d", i), slices.Clone(end.Files)
		files[book].Size = int64(len(own))
		files[book].Hash, err = runs.Store().PutBytes(own)
		require.NoError(b, err)
		run.Name = fmt.Sprint("episode-", i)
		run.End, err = model.NewSnapshot(runs.Store(), end.Desktop(), end.Extent, files).Save()
		require.NoError(b, errors.Join(err, runs.Save(run)))
		results = append(results, Result{Task: pack.Task.ID, Path: pack.Path, Run: run.Name, Verdict: model.VerdictPass, Score: 1})
	}
	require.NoError(b, replaceResults(out, ResultsFile, results))
	for b.Loop() {
		changes, err := Rescore(b.Context(), RescoreOptions{Dir: out})
		require.NoError(b, err)
		require.Equal(b, model.VerdictPass, changes[999].Now.Verdict)
	}
}
