// Package lint finds what is wrong with tasks without running them, and offers quick fixes.
// It may import every package but ui and cmd.
package lint

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/workspace/needs"
	"deskstudio/workspace/suite"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the task cannot be run or judged as it is
	Warning Severity = "warning" // it can, and is probably not what its author wants
)

// Finding is one thing that a rule found.
type Finding struct {
	Task     string   `json:"task"` // its folder
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Fix      *Fix     `json:"fix,omitempty"`
}

// Fix is a quick fix: an edit of the task.
type Fix struct {
	Title string            `json:"title"`
	Apply func(*model.Task) `json:"-"`
}

// subject is a task under the rules, and what they have found.
type subject struct {
	pack     *model.TaskPack
	task     *model.Task
	needs    evaldsl.Needs
	origin   *suite.Origin // nil unless it was imported
	findings []Finding
}

func (s *subject) report(rule string, severity Severity, field string, fix *Fix, format string, args ...any) {
	at := s.pack.Source.Locate(model.Problems{{Field: field}})[0]
	s.findings = append(s.findings, Finding{
		Task: s.pack.Path, Rule: rule, Severity: severity, Message: fmt.Sprintf(format, args...), File: at.File, Line: at.Line, Fix: fix,
	})
}

// Task applies the rules that need no other task. With a nil desktop, no program is taken to be missing.
func Task(ctx context.Context, pack *model.TaskPack, desktop *needs.Desktop) ([]Finding, error) {
	program, problems := evaldsl.Compile(pack.Task)
	s := &subject{pack: pack, task: pack.Task, needs: program.Needs()}
	for _, p := range append(pack.Task.Validate(), problems...) {
		s.report("invalid", Error, p.Field, nil, "%s: %s", p.Field, p.Message)
	}
	var err error
	if s.origin, err = suite.ReadOrigin(pack.Files); err != nil {
		s.report("invalid", Error, "", nil, "%v", err)
	}
	lacks, err := desktop.Lacks(ctx, pack)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		s.report("invalid", Error, "", nil, "%v", err)
	}
	s.lacking(lacks)
	for _, rule := range []func(){s.level, s.reference, s.untranslated, s.unmentionedPaths, s.sleeps, s.liveCommands} {
		rule()
	}
	return s.findings, nil
}

// All lints the tasks and bundles at the paths, and gives the findings in their order. Progress may be nil.
func All(ctx context.Context, paths []string, desktop *needs.Desktop, progress func()) ([]Finding, error) {
	found, ids := make([][]Finding, len(paths)), make([]string, len(paths))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		group.Go(func() error {
			if progress != nil {
				defer progress()
			}
			pack, err := model.OpenTask(path)
			if err != nil {
				found[i] = unreadable(path, err)
				return ctx.Err()
			}
			defer pack.Close()
			// A bundle has the id of the task that it was built from.
			if pack.Manifest == nil {
				ids[i] = strings.ToLower(pack.Task.ID)
			}
			found[i], err = Task(ctx, pack, desktop)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	duplicateIDs(paths, ids, found)
	return slices.Concat(found...), nil
}

func unreadable(path string, err error) (findings []Finding) {
	problems := model.Problems{{Message: err.Error()}}
	errors.As(err, &problems)
	for _, p := range problems {
		message := strings.TrimPrefix(p.Field+": "+p.Message, ": ")
		findings = append(findings, Finding{Task: path, Rule: "invalid", Severity: Error, Message: message, File: p.File, Line: p.Line})
	}
	return findings
}

func duplicateIDs(paths, ids []string, found [][]Finding) {
	holders := map[string][]int{}
	for i, id := range ids {
		holders[id] = append(holders[id], i)
	}
	for i, id := range ids {
		same := holders[id]
		if id == "" || len(same) < 2 {
			continue
		}
		other := same[0]
		if other == i {
			other = same[1]
		}
		finding := Finding{Task: paths[i], Rule: "duplicate-id", Severity: Error, Message: fmt.Sprintf("%s has the id %s too", paths[other], id)}
		if name := filepath.Base(paths[i]); model.CheckName(name) == nil && holders[strings.ToLower(name)] == nil {
			finding.Fix = &Fix{Title: "Use the folder's name, " + name, Apply: func(t *model.Task) { t.ID = name }}
		}
		found[i] = append(found[i], finding)
	}
}
