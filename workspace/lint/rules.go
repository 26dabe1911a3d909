package lint

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/workspace/needs"
)

func (s *subject) lacking(lacks []needs.Lack) {
	for _, lack := range lacks {
		rule, severity, message := "", Error, lack.Message
		var fix *Fix
		switch lack.Kind {
		case needs.Asset:
			rule = "missing-asset"
		case needs.Download:
			rule, message = "needs-network", message+"; studio fetch downloads it"
		case needs.Network:
			rule = "needs-network"
			fix = &Fix{Title: "Give the task a network", Apply: func(t *model.Task) { t.Network = true }}
		case needs.Program:
			rule, severity = "missing-program", Warning
		case needs.Profile:
			rule = "unknown-app"
		case needs.Conversion:
			var step deskcraft.Step
			if rule = "untranslated"; deskcraft.Decode([]byte(lack.Step.Text), &step) == nil && step.Type == "download" {
				rule, message = "download-without-url", "a download has no URL, or no path to put it at"
			}
		}
		s.report(rule, severity, lack.Field, fix, "%s", message)
	}
}

var levelInName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[_\W])(L[123])(?:$|[_\W])`) })

func (s *subject) level() {
	if s.task.Level != "" {
		return
	}
	var fix *Fix
	if match := levelInName().FindStringSubmatch(filepath.Base(s.pack.Path)); match != nil {
		fix = &Fix{Title: "Use " + match[1] + ", from its name", Apply: func(t *model.Task) { t.Level = match[1] }}
	}
	s.report("missing-level", Warning, "id", fix, "the task has no level")
}

func (s *subject) reference() {
	switch gold := s.origin != nil && len(s.origin.Gold) > 0 && s.hasUntranslated(); {
	case s.pack.Runs.Has(model.ReferenceRun) || !s.needs.Reference && !gold:
	case s.origin != nil && len(s.origin.Gold) > 0 && s.origin.Gold[0].URL != "":
		s.report("needs-network", Error, "checks", nil, "the gold file has not been fetched from %s; studio fetch downloads it", s.origin.Gold[0].URL)
	default:
		s.report("missing-reference", Error, "checks", nil, "a check compares with a reference that is not there; record a reference run")
	}
}

var untranslatedCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b` + evaldsl.Untranslated + `\("((?:[^"\\]|\\.)*)"\)`)
})

func (s *subject) hasUntranslated() bool {
	return slices.ContainsFunc(s.task.Checks, func(c model.Check) bool { return untranslatedCall().MatchString(c.Expr) })
}

func (s *subject) untranslated() {
	for i, check := range s.task.Checks {
		for _, match := range untranslatedCall().FindAllStringSubmatch(check.Expr, -1) {
			s.report("untranslated", Error, fmt.Sprintf("checks[%d]", i), nil, "%s", strings.ReplaceAll(match[1], `\"`, `"`))
		}
	}
}

// unmentionedPaths finds files that the agent would have to guess the name of.
func (s *subject) unmentionedPaths() {
	var told []string
	var brought []string // folders whose content the setup decides
	for _, phase := range s.task.Phases {
		told = append(told, phase.Say)
	}
	for _, step := range s.task.Steps() {
		told = append(told, step.Path, step.Command, step.Text, strings.Join(step.URLs, " "))
		if step.Kind == model.SetupCopy {
			brought = append(brought, model.GuestPath(step.Path))
		}
	}
	for _, private := range s.task.Private {
		brought = append(brought, model.GuestPath(private.Path))
	}
	text := strings.ToLower(strings.Join(told, "\n"))
	for _, file := range s.needs.Paths {
		name := strings.ToLower(path.Base(file))
		// Apps keep their settings in hidden folders, or outside the home. A format may be told apart from the name.
		known := !strings.HasPrefix(file, model.Home+"/") || strings.Contains(file, "/.") ||
			strings.HasSuffix(name, "-wal") || strings.HasSuffix(name, "-journal") || strings.Contains(text, name) ||
			slices.ContainsFunc(brought, func(top string) bool { return strings.HasPrefix(file+"/", top+"/") || strings.HasPrefix(top, file+"/") })
		if ext := path.Ext(name); !known && ext != "" && len(name) > len(ext) {
			known = strings.Contains(text, strings.TrimSuffix(name, ext)) && strings.Contains(text, ext[1:])
		}
		if !known {
			s.report("unmentioned-path", Warning, "checks", nil, "a check reads %s, which neither the setup nor the user names", model.ShortPath(file))
		}
	}
}

// withoutIdleSleeps drops the sleeps that follow a step which waits by itself.
func withoutIdleSleeps(steps []model.SetupStep) (kept []model.SetupStep) {
	var last model.SetupStep
	for _, step := range steps {
		unseen := last.Kind == model.SetupRun || last.Kind == model.SetupLaunch && last.App == "" && last.Window == ""
		if step.Kind != model.SetupSleep || unseen {
			kept, last = append(kept, step), step
		}
	}
	return kept
}

func (s *subject) sleeps() {
	var total time.Duration
	first := ""
	for field, step := range s.task.Steps() {
		if step.Kind == model.SetupSleep {
			total, first = total+step.Pause, cmp.Or(first, field)
		}
	}
	if first == "" {
		return
	}
	var fix *Fix
	if len(withoutIdleSleeps(s.task.Setup))+len(withoutIdleSleeps(s.task.Finish)) < len(s.task.Setup)+len(s.task.Finish) {
		fix = &Fix{Title: "Remove the sleeps after steps that wait by themselves", Apply: func(t *model.Task) {
			t.Setup, t.Finish = withoutIdleSleeps(t.Setup), withoutIdleSleeps(t.Finish)
		}}
	}
	s.report("fixed-sleep", Warning, first, fix, "the steps sleep for %s; wait for a condition instead", total)
}

// liveCall matches text literals too, so that a call is never seen inside one.
var liveCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + "`[^`]*`" + `|\blive\(`)
})

// liveCommands offers `run` for the commands of an imported task, which came in as `live` because nobody knew
// whether they look only at files.
func (s *subject) liveCommands() {
	if s.origin == nil || !slices.ContainsFunc(s.needs.Readings, func(k model.ReadingKey) bool { return k.Kind == model.ReadingLive }) {
		return
	}
	toRun := func(expr string) string {
		return liveCall().ReplaceAllStringFunc(expr, func(token string) string {
			if token == "live(" {
				return "run("
			}
			return token
		})
	}
	fix := &Fix{Title: "They look only at files in the home: use run", Apply: func(t *model.Task) {
		for i := range t.Let {
			t.Let[i].Expr = toRun(t.Let[i].Expr)
		}
		for i := range t.Checks {
			t.Checks[i].Expr = toRun(t.Checks[i].Expr)
		}
	}}
	s.report("live-command", Warning, "checks", fix, "its commands need the running desktop, so they cannot be audited or judged again")
}
