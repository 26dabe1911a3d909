// Package report draws verdicts and problems, the same way in every view.
// It imports the kit, the theme and model.
package report

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

// Look is a verdict's icon, colour and word. The empty verdict is one that is still to come.
func Look(verdict model.Verdict) (theme.Icon, fyne.ThemeColorName, string) {
	switch verdict {
	case model.VerdictPass:
		return theme.IconPass, theme.Success, "Pass"
	case model.VerdictFail:
		return theme.IconFail, theme.Danger, "Fail"
	case model.VerdictError:
		return theme.IconWarning, theme.Warning, "Error"
	default:
		return theme.IconBusy, theme.Muted, "…"
	}
}

// Against is Look for one check on a run that is expected to score something. Where the run should fail,
// a check may go either way, and neither raises an alarm.
func Against(verdict, expect model.Verdict) (theme.Icon, fyne.ThemeColorName, string) {
	icon, color, word := Look(verdict)
	if expect == model.VerdictFail && verdict != model.VerdictError {
		color = theme.Muted
	}
	return icon, color, word
}

// Run is the look of a whole run's verdict, such as "start fails": good when it is the one expected.
func Run(name string, verdict model.Verdict, asExpected bool) (theme.Icon, fyne.ThemeColorName, string) {
	verb := map[model.Verdict]string{model.VerdictPass: " passes", model.VerdictFail: " fails", model.VerdictError: ": error"}[verdict]
	if asExpected {
		return theme.IconCheck, theme.Success, name + verb
	}
	return theme.IconWarning, theme.Warning, name + verb
}

// Expectation says what a run should score.
func Expectation(expect model.Verdict) string {
	if expect == "" {
		return "not marked"
	}
	return "should " + string(expect)
}

// Parts shows why a check did not pass: the reason, and the value that each part of its expression had.
func Parts(result model.CheckResult) fyne.CanvasObject {
	rows := kit.Column(theme.Gap)
	// A reason that only lists the parts would say it all twice.
	listed := slices.ContainsFunc(result.Parts, func(p model.Part) bool { return strings.HasPrefix(result.Reason, p.Expr+" is "+p.Value) })
	listed = listed || slices.ContainsFunc(result.Mismatches, func(m model.Mismatch) bool { return strings.HasPrefix(result.Reason, m.Expr+" ") })
	if result.Reason != "" && !listed {
		rows.Add(kit.Muted(result.Reason).Lines(6))
	}
	for _, m := range result.Mismatches {
		rows.Add(mismatch(m))
	}
	result.Parts = slices.DeleteFunc(slices.Clone(result.Parts), func(p model.Part) bool {
		return slices.ContainsFunc(result.Mismatches, func(m model.Mismatch) bool { return m.Expr == p.Expr })
	})
	if len(result.Parts) == 0 {
		return rows
	}
	parts := kit.Column(6)
	for _, part := range result.Parts {
		parts.Add(kit.Column(0, kit.Code(part.Expr).In(theme.Muted).Lines(3), kit.TopLine(6, kit.Pad(0, 2, kit.Code("=").In(theme.Muted)), kit.Grow(kit.Code(part.Value).Lines(4)))))
	}
	rows.Add(kit.Rounded(theme.Sunken, kit.Pad(10, 8, parts)))
	return rows
}

// mismatch puts what a check expected beside what it found.
func mismatch(m model.Mismatch) fyne.CanvasObject {
	side := func(title, value string, color fyne.ThemeColorName) fyne.CanvasObject {
		return kit.Grow(kit.Rounded(theme.Wash(color), kit.Pad(10, 6, kit.Column(2, kit.Caption(title).In(color).Clip(), kit.Code(value).Lines(6)))))
	}
	return kit.Column(6, kit.Code(m.Expr).In(theme.Muted).Lines(3),
		kit.TopLine(6, side("Expected", m.Expected, theme.Success), side("Actual", m.Actual, theme.Danger)))
}
