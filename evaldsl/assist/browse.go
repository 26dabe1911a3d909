package assist

import (
	"context"
	"slices"
	"strings"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// File is a regular file of a state.
type File struct {
	Path    string // as an expression names it
	Changed bool   // since the start
}

// Files lists the judged state's files: the user's own before hidden ones, and among each, those that changed first.
func Files(evidence evaldsl.Evidence) (files []File) {
	if evidence.State == nil {
		return nil
	}
	was := map[string]model.Hash{}
	if evidence.Before != nil {
		entries, _ := evidence.Before.Entries("/") // without them, every file counts as changed
		for _, entry := range entries {
			was[entry.Path] = entry.Hash
		}
	}
	entries, _ := evidence.State.Entries("/") // a state that cannot be listed has nothing to offer
	var ranked [4][]File
	for _, entry := range entries {
		if entry.Kind != model.KindFile {
			continue
		}
		file, rank := File{model.ShortPath(entry.Path), was[entry.Path] != entry.Hash}, 0
		if strings.Contains(entry.Path, "/.") {
			rank = 2
		}
		if !file.Changed {
			rank++
		}
		ranked[rank] = append(ranked[rank], file)
	}
	return slices.Concat(ranked[:]...)
}

// Fact is one value of a document.
type Fact struct {
	Address string // below the document: .sheets["Q1"].frozen_rows
	Expr    string // that reads it
	Value   any
}

// Search gives the first facts of a file, up to limit, whose address or value holds every word of the query.
// It keeps no index, so a document of any size costs only the facts that are given.
func Search(ctx context.Context, evidence evaldsl.Evidence, path, query string, limit int) (found []Fact, more bool, err error) {
	id, err := evaldsl.Identify(ctx, evidence.State, path)
	if err != nil {
		return nil, false, err
	}
	document, err := evidence.Read(ctx, id.Source)
	if err != nil {
		return nil, false, err
	}
	words, root := strings.Fields(strings.ToLower(query)), id.Source.String()
	options := facts.Options{Incidental: true, Skip: func(facts.Path) bool { return ctx.Err() != nil }}
	for fact := range facts.Walk(document, options) {
		if slices.ContainsFunc(words, func(word string) bool { return !mentions(fact, word) }) {
			continue
		}
		if len(found) == limit {
			return found, true, nil
		}
		found = append(found, Fact{fact.Path.Address(""), fact.Path.Address(root), fact.Value})
	}
	return found, false, ctx.Err()
}

func mentions(fact facts.Fact, word string) bool {
	if strings.ContainsAny(word, `.["]`) && holds(fact.Path.Address(""), word) {
		return true
	}
	if slices.ContainsFunc(fact.Path, func(step facts.Step) bool { return holds(step.Name, word) }) {
		return true
	}
	if text, ok := fact.Value.(string); ok {
		return holds(text, word)
	}
	return holds(facts.Brief(fact.Value), word)
}

// holds is strings.Contains without regard to case, and without a copy of the text.
func holds(text, word string) bool {
	for i := 0; i+len(word) <= len(text); i++ {
		if first := text[i]; (first|0x20 == word[0]|0x20 || first >= 0x80) && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}

// Shorten spells an expression with the let names that stand for its start.
func Shorten(expr string, lets []model.Binding) string {
	for range lets {
		best, longest := "", 0
		for _, let := range lets {
			body := strings.TrimSpace(let.Expr)
			rest, ok := strings.CutPrefix(expr, body)
			if ok && len(body) > max(longest, len(let.Name)) && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				best, longest = let.Name+rest, len(body)
			}
		}
		if best == "" {
			break
		}
		expr = best
	}
	return expr
}
