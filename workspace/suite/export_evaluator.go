package suite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

const (
	judgeAsset = "assets/studio-headless"
	// JudgeCommand is the static build's subcommand that judges the guest that it runs in.
	JudgeCommand = "judge-this-guest"
	// PassLine is what that prints for a pass.
	PassLine = "verdict: pass"
)

// patchEvaluator keeps the original's evaluator unless the checks have been edited. Then the studio is brought
// into the guest once the agent has finished, and a stock metric reads its verdict.
func (e *export) patchEvaluator() error {
	was, now := e.was, e.now
	if e.origin.JSON != nil && was.Infeasible == now.Infeasible && slices.Equal(was.Checks, now.Checks) &&
		slices.Equal(was.Let, now.Let) && slices.Equal(was.Private, now.Private) && slices.Equal(was.Functions, now.Functions) {
		return e.bringGold()
	}
	postconfig, _ := e.evaluator["postconfig"].([]any)
	for _, key := range []string{"func", "conj", "result", "expected", "options"} {
		delete(e.evaluator, key)
	}
	if now.Infeasible {
		if e.evaluator["func"] = "infeasible"; len(now.Checks) > 0 {
			e.refuse("checks", "judges an infeasible task by the agent's last action alone")
		}
		return nil
	}
	if e.checkJudgeable(); len(e.refusals) > 0 {
		return nil
	}

	// The bundle is for judging, so it needs no steps and none of their assets.
	pack := *e.pack
	pack.Task = now.Clone()
	pack.Task.Setup, pack.Task.Finish = nil, nil
	var bundle bytes.Buffer
	if err := model.WriteBundle(&bundle, &pack, model.BundleParts{}); err != nil {
		return err
	}
	local := path.Join(model.AssetsDir, e.name+model.BundleSuffix)
	e.files[local], e.needsJudge = bytesFile(bundle.Bytes()), true
	for i, private := range now.Private {
		postconfig = append(postconfig, shell("execute", `rm -rf -- "$1"`, model.GuestPath(private.Path)))
		postconfig = append(postconfig, e.uploads(fmt.Sprintf("private[%d]", i), private.From, private.Path)...)
	}
	const folder, judge, task = "/tmp/studio-judge", "/tmp/studio-judge/studio", "/tmp/studio-judge/task" + model.BundleSuffix
	e.evaluator["postconfig"] = append(postconfig,
		shell("execute", `rm -rf -- "$1" && mkdir -- "$1"`, folder),
		entry("upload_file", deskcraft.Object{"files": []deskcraft.Object{
			{"local_path": judgeAsset, "path": judge}, {"local_path": local, "path": task},
		}}),
		shell("execute", `chmod +x -- "$1"`, judge),
	)
	// Unlike the other stock metrics, this one raises where the command gave no output, so an error is no score.
	e.evaluator["func"] = "is_in_list"
	e.evaluator["result"] = deskcraft.Object{"type": "vm_command_line", "command": []string{judge, JudgeCommand, task}}
	e.evaluator["expected"] = deskcraft.Object{"type": "rule", "rules": deskcraft.Object{"expected": PassLine}}
	return nil
}

// checkJudgeable refuses checks whose evidence the other runner does not keep.
func (e *export) checkJudgeable() {
	program, problems := evaldsl.Compile(e.now)
	e.refusals = slices.Concat(e.refusals, e.now.Validate(), problems)
	for i, check := range e.now.Checks {
		field := fmt.Sprintf("checks[%d]", i)
		if check.Phase > 0 && check.Phase < len(e.now.Phases) {
			e.refuse(field, "judges only at the end, and this check belongs to phase %d", check.Phase)
		}
		if strings.Contains(check.Expr, evaldsl.Untranslated+"(") {
			e.refuse(field, "cannot mix edited checks with one that is still untranslated")
		}
	}
	needs := program.Needs()
	if (needs.Before || needs.Reference) && !e.pack.Runs.Has(model.ReferenceRun) {
		e.refuse("checks", "keeps no start or reference for the checks to read; record a reference run")
	}
	for _, key := range needs.Readings {
		if key.Kind != model.ReadingRun && key.Kind != model.ReadingLive {
			e.refuse("checks", "cannot give the checks the reading `%s`", key.Kind)
		}
	}
	for _, use := range []string{"conversation("} {
		if slices.ContainsFunc(e.now.Checks, func(c model.Check) bool { return strings.Contains(c.Expr, use) }) ||
			slices.ContainsFunc(e.now.Let, func(b model.Binding) bool { return strings.Contains(b.Expr, use) }) {
			e.refuse("checks", "does not show the conversation to an evaluator")
		}
	}
}

// bringGold writes the reference's files where the original evaluator looks for its gold files.
func (e *export) bringGold() error {
	reference, err := e.pack.Reference()
	if errors.Is(err, model.ErrNoReference) || len(e.origin.Gold) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	state, err := e.pack.Runs.State(reference.Last())
	if err != nil {
		return err
	}
	for _, gold := range e.origin.Gold {
		local := path.Join("cache", e.now.ID, gold.Cached)
		if _, err := state.Stat(gold.Path); err == nil && gold.Cached != "" && isPlainPath(local) {
			e.files[local] = func() (io.ReadCloser, error) { return state.Open(gold.Path) }
		}
	}
	return nil
}
