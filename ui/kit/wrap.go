package kit

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
)

// maxLineRunes is more than a line of any screen shows, so that no more than that is ever measured.
const maxLineRunes = 400

// Count is n with its noun: "1 check", "2 checks".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// oneLine is the start of text, with spaces for line breaks and other control characters.
func oneLine(text string) string {
	return string(head(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text[:min(len(text), 4*maxLineRunes)])))
}

func head(text string) []rune {
	runes := []rune(text[:min(len(text), 4*maxLineRunes)])
	return runes[:min(len(runes), maxLineRunes)]
}

// breakLines cuts text into at most limit lines that fit, at spaces where it can, and marks what is left out.
func breakLines(text string, limit int, fits func(string) bool) []string {
	var lines []string
	text = strings.ToValidUTF8(strings.TrimRight(text, "\r\n"), "\uFFFD")
	for len(lines) < limit-1 {
		paragraph, rest, more := strings.Cut(text, "\n")
		runes := head(paragraph)
		n := fitting(runes, "", fits)
		line := string(runes[:n])
		if len(line) == len(paragraph) {
			if lines = append(lines, oneLine(line)); !more {
				return lines
			}
			text = rest
			continue
		}
		if space := strings.LastIndexByte(paragraph[:len(line)+1], ' '); space > 0 {
			line = paragraph[:space]
		}
		lines = append(lines, oneLine(line))
		text = strings.TrimLeft(text[len(line):], " ")
	}
	last := oneLine(text)
	if runes := []rune(last); len(runes) == maxLineRunes || !fits(last) {
		last = strings.TrimRight(string(runes[:fitting(runes, "…", fits)]), " ") + "…"
	}
	return append(lines, last)
}

// fitting is how many runes fit in front of suffix: at least one, if there is one.
func fitting(runes []rune, suffix string, fits func(string) bool) int {
	if len(runes) == 0 || fits(string(runes)+suffix) {
		return len(runes)
	}
	return max(1, sort.Search(len(runes), func(i int) bool { return !fits(string(runes[:i+1]) + suffix) }))
}
