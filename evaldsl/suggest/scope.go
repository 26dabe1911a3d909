package suggest

import (
	"regexp"
	"slices"
	"strings"

	"deskstudio/evaldsl/facts"
)

// topicsOf gives the nouns by which an instruction may speak of a part: "footer", "chart", "text".
func topicsOf(p facts.Path, item any) (topics []string) {
	for _, step := range p {
		if step.Kind == facts.StepField && !among(commonLists, step.Name) {
			topics = append(topics, noun(step.Name))
		}
	}
	for _, field := range []string{"kind", "tag"} {
		if kind := textOf(item, field); len(kind) > 2 && kind != "text" {
			topics = append(topics, kind)
		}
	}
	return topics
}

// about is the instruction without the sentences that speak only of other new things, so that a footer that is to be
// centred does not make the alignment of a new table matter.
func (f *document) about(p facts.Path, item any) *words {
	const mostFacts = 300
	if len(p) == 0 || len(f.topics) == 0 {
		return f.words
	}
	own, count := topicsOf(p, item), 0
	for fact := range facts.Walk(item, facts.Options{}) {
		own = append(own, topicsOf(fact.Path[:max(len(fact.Path)-1, 0)], nil)...)
		if text, _ := fact.Value.(string); len(text) > 3 && among("text title name", lastField(fact.Path)) {
			own = append(own, strings.ToLower(text))
		}
		if count++; count == mostFacts {
			break
		}
	}
	if slices.Contains(own, "picture") || slices.Contains(own, "image") {
		own = append(own, pictureWords...)
	}
	var kept []string
	for _, sentence := range regexp.MustCompile(`[.;]"? |\n|, (and|then) `).Split(f.words.written, -1) {
		speaks := func(topic string) bool { return inflected(strings.ToLower(sentence), topic) }
		if slices.ContainsFunc(own, speaks) || !slices.ContainsFunc(f.topics, speaks) {
			kept = append(kept, sentence)
		}
	}
	if len(kept) == 0 {
		return f.words
	}
	return readWords(strings.Join(kept, ". "))
}
