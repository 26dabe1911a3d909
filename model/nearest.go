package model

import "strings"

// Nearest gives the known name that found is most likely a slip for.
func Nearest(found string, known []string) (string, bool) {
	typed := []rune(strings.ToLower(found))
	best, limit := "", 1+min(len(typed)/4, 2)
	for _, name := range known {
		want := []rune(strings.ToLower(name))
		if len(typed) > len(want)+limit || len(want) > len(typed)+limit {
			continue
		}
		if d := editDistance(typed, want); d <= limit {
			best, limit = name, d-1
		}
	}
	return best, best != ""
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b []rune) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(above[j+1], row[j], above[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
