package model

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"time"
)

// The limits of a screen's width and height.
const (
	minScreenSide = 200
	maxScreenSide = 8192
)

const (
	maxWeight = 1_000_000
	maxSleep  = time.Hour
)

// Validate reports all that keeps the task from being run: what ParseTask refuses, and what is yet to be filled in.
// Expressions are evaldsl's to check. TaskSource.Locate adds the lines.
func (t *Task) Validate() Problems { return append(t.faults(), t.gaps()...) }

func (ps *Problems) addIf(wrong bool, field, format string, args ...any) {
	if wrong {
		*ps = append(*ps, Problem{Field: field, Message: fmt.Sprintf(format, args...)})
	}
}

// faults are values that no task may have, however unfinished.
func (t *Task) faults() Problems {
	var ps Problems
	err := CheckName(t.ID)
	ps.addIf(t.ID != "" && err != nil, "id", "%v", err)
	ps.addIf(!slices.Contains([]string{"", "L1", "L2", "L3"}, t.Level), "level", "must be L1, L2 or L3, and is %s", quoted(t.Level))
	size := t.ScreenSize()
	ps.addIf(min(size.Width, size.Height) < minScreenSide || max(size.Width, size.Height) > maxScreenSide,
		"screen", "each side must be from %d to %d pixels, and it is %s", minScreenSide, maxScreenSide, size)
	for field, step := range t.Steps() {
		known := slices.Contains(SetupKinds, step.Kind) || slices.Contains(ImportedKinds, step.Kind)
		ps.addIf(step.Pause < 0 || step.Pause > maxSleep, field+".sleep", "must be from 0s to %s, and is %s", maxSleep, step.Pause)
		ps.addIf(step.Hash != "" && !step.Hash.Valid(), field+".copy.sha256", "must be 64 hex digits, and is %s", quoted(string(step.Hash)))
		ps.addIf(!known, field, "unknown step %s", quoted(string(step.Kind)))
		ps.addIf(step.Timeout < 0, field+".timeout", "cannot be negative, and is %s", step.Timeout)
		if step.Kind == SetupCopy && step.From != "" {
			err := checkAssetPath(step.From)
			ps.addIf(err != nil, field+".copy.from", "%v", err)
		}
	}
	for i, phase := range t.Phases {
		until := phase.Until
		ps.addIf((until.Kind == StepCount || until.Kind == AgentIdle) && until.Count < 1,
			fmt.Sprintf("phases[%d].until.%s", i, until.Kind), "must be 1 or more, and is %d", until.Count)
	}
	_, err = time.Parse(time.DateOnly, t.Date)
	ps.addIf(t.Date != "" && err != nil, "date", "must be a day such as 2031-03-04, and is %s", quoted(t.Date))
	for i, file := range t.Private {
		err := checkAssetPath(file.From)
		ps.addIf(file.From != "" && err != nil, fmt.Sprintf("private[%d].from", i), "%v", err)
	}
	for i, check := range t.Checks {
		sane := check.Weight >= 0 && check.Weight <= maxWeight
		ps.addIf(!sane, fmt.Sprintf("checks[%d].weight", i), "must be from 0 to %d, and is %v", maxWeight, check.Weight)
	}
	ps.addRepeats("functions.", t.Functions)
	ps.addRepeats("let.", t.Let)
	return ps
}

func (ps *Problems) addRepeats(prefix string, bindings []Binding) {
	named := map[string]bool{}
	for _, binding := range bindings {
		ps.addIf(named[binding.Name], prefix+binding.Name, "the name %s is used twice", quoted(binding.Name))
		named[binding.Name] = binding.Name != ""
	}
}

// gaps are what an author has yet to fill in.
func (t *Task) gaps() Problems {
	var ps Problems
	ps.addIf(t.ID == "", "id", "the task has no id")
	for field, step := range t.Steps() {
		missing := step.missing()
		ps.addIf(missing != "", field, "the %s step needs %s", step.Kind, missing)
	}
	for i, p := range t.Capture {
		ps.addIf(blank(p), fmt.Sprintf("capture[%d]", i), "the path is empty")
	}
	ps.addIf(len(t.Phases) == 0, "phases", "the task has no phase, so the user says nothing")
	for i, phase := range t.Phases {
		ps.addIf(blank(phase.Say), fmt.Sprintf("phases[%d].say", i), "the user's message is empty")
		ps.addIf(t.Date == "" && strings.Contains(phase.Say, DatePlaceholder), fmt.Sprintf("phases[%d].say", i),
			"the message holds %s, and the task has no date", DatePlaceholder)
		ps.addIf(phase.Until.Kind == When && blank(phase.Until.Expr), fmt.Sprintf("phases[%d].until", i), "the expression is empty")
	}
	for i, file := range t.Private {
		ps.addIf(blank(file.From) || blank(file.Path), fmt.Sprintf("private[%d]", i), "needs both from and to")
	}
	for i, waiver := range t.Waivers {
		ps.addIf(blank(waiver.Finding) || blank(waiver.Reason), fmt.Sprintf("waive[%d]", i), "needs both a finding and a reason")
	}
	for _, binding := range t.Let {
		ps.addIf(blank(binding.Name), "let."+binding.Name, "the name is empty")
		ps.addIf(blank(binding.Expr), "let."+binding.Name, "the expression is empty")
	}
	ps.addIf(len(t.Checks) == 0 && !t.Infeasible, "checks", "the task has no checks")
	named := map[string]bool{}
	for i, check := range t.Checks {
		field := fmt.Sprintf("checks[%d]", i)
		ps.addIf(blank(check.Name), field+".name", "the check has no name")
		ps.addIf(named[check.Name], field+".name", "another check is also named %s", quoted(check.Name))
		ps.addIf(blank(check.Expr), field+".expr", "the expression is empty")
		ps.addIf(check.Phase < 0 || check.Phase > len(t.Phases), field+".phase", "the task has no phase %d", check.Phase)
		named[check.Name] = !blank(check.Name)
	}
	return ps
}

// missing names what the step's kind needs and the step lacks.
func (s SetupStep) missing() string {
	lacks := func(value string, kinds ...SetupKind) bool { return blank(value) && slices.Contains(kinds, s.Kind) }
	switch {
	case lacks(s.From, SetupCopy):
		return "a file or folder to copy from"
	case lacks(s.Path, SetupCopy, SetupWrite, SetupMkdir, SetupRemove, SetupOpen, SetupSave):
		return "a path in the guest"
	case lacks(s.App+s.Command, SetupLaunch):
		return "an app or a command"
	case lacks(s.Command, SetupRun):
		return "a command"
	case lacks(strings.Join(s.URLs, ""), SetupTabs):
		return "a URL"
	case lacks(s.Window, SetupFocus, SetupClose):
		return "a window's title or class"
	case lacks(s.Keys, SetupKeys):
		return "keys to press"
	case lacks(s.Expr, SetupWait):
		return "an expression"
	default:
		return ""
	}
}

// Steps gives the setup and finish steps, each with its field.
func (t *Task) Steps() iter.Seq2[string, SetupStep] {
	return func(yield func(string, SetupStep) bool) {
		for i, step := range slices.Concat(t.Setup, t.Finish) {
			field := fmt.Sprintf("setup[%d]", i)
			if i >= len(t.Setup) {
				field = fmt.Sprintf("finish[%d]", i-len(t.Setup))
			}
			if !yield(field, step) {
				return
			}
		}
	}
}

// checkAssetPath refuses a path that leaves the task's folder, or would show the agent the task's checks or runs.
func checkAssetPath(from string) error {
	clean := path.Clean(from)
	top, _, _ := strings.Cut(strings.ToLower(clean), "/")
	switch {
	case strings.ContainsAny(from, "\\\x00") || len(from) > 1 && from[1] == ':':
		return fmt.Errorf("%s must be written with / and start in the task's folder, as in assets/orders.xlsx", quoted(from))
	case path.IsAbs(clean) || top == ".." || top == "~":
		return fmt.Errorf("%s is outside the task's folder: put the file in %s/", quoted(from), AssetsDir)
	case top == "." || top == RunsDir || top == TaskFile || top == manifestFile:
		return fmt.Errorf("%s would show the agent the task's runs or checks: put the file in %s/", quoted(from), AssetsDir)
	default:
		return nil
	}
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }
