package audit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/suggest"
	"deskstudio/model"
)

// advise names the files and texts that the checks require, and that neither the instruction nor the start gives.
func (a *auditor) advise() {
	said := strings.ToLower(suggest.Instruction(a.Task))
	add := func(kind, text string) {
		advice := fmt.Sprintf("the checks require the %s %q, which the instruction never gives", kind, text)
		if !slices.Contains(a.report.Advice, advice) {
			a.report.Advice = append(a.report.Advice, advice)
		}
	}
	starting, _ := a.Reference.Before.Entries("/") // testAnswers has said if they cannot be listed
	for _, p := range a.program.Needs().Paths {
		name := path.Base(p)
		_, made := entryAt(a.Reference.State, p)
		known := slices.ContainsFunc(starting, func(e model.Entry) bool { return path.Base(e.Path) == name })
		if made && !known && p != model.Home && !strings.Contains(p, "/.") && !strings.Contains(said, strings.ToLower(name)) {
			add("file name", name)
		}
	}
	var written strings.Builder
	for _, c := range a.Task.Checks {
		written.WriteString(c.Expr)
	}
	for _, let := range a.Task.Let {
		written.WriteString(let.Expr)
	}
	for _, d := range a.Analysis.Documents {
		var known string
		for _, c := range a.Analysis.Drafted() {
			for _, e := range c.Edits {
				text, _ := e.After.(string)
				if e.Source != d.Source || !suggest.IsWording(e) || !strings.Contains(written.String(), facts.Literal(text)) {
					continue
				}
				if known == "" {
					known = said + wordsOf(d.Before)
				}
				if slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
					return word[0] != '{' && !strings.Contains(known, strings.Trim(strings.TrimSuffix(word, "'s"), ".,;:!?\"'()"))
				}) {
					add("text", text)
				}
			}
		}
	}
}

// wordsOf joins the texts of a document, as far as a limit.
func wordsOf(document any) string {
	const mostFacts = 100_000
	var all strings.Builder
	count := 0
	for fact := range facts.Walk(document, facts.Options{}) {
		if text, ok := fact.Value.(string); ok {
			all.WriteString(" " + strings.ToLower(text))
		}
		if count++; count == mostFacts {
			break
		}
	}
	return all.String()
}
