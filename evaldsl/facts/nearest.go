package facts

import "strings"

// Nearest is the candidate that name is most likely a slip for, or "" when none is close.
func Nearest(name string, candidates []string) string {
	const longest = 64
	want := []rune(strings.ToLower(name))
	if len(want) > longest {
		return ""
	}
	best, least := "", len(want)/3+1
	for _, candidate := range candidates {
		if len(candidate) > 4*longest {
			continue
		}
		if d := distance(want, []rune(strings.ToLower(candidate))); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	rows := make([][]int, len(a)+1)
	for i := range rows {
		rows[i] = make([]int, len(b)+1)
		for j := range rows[i] {
			if i == 0 || j == 0 {
				rows[i][j] = i + j
				continue
			}
			substitute := rows[i-1][j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			rows[i][j] = min(substitute, rows[i-1][j]+1, rows[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				rows[i][j] = min(rows[i][j], rows[i-2][j-2]+1)
			}
		}
	}
	return rows[len(a)][len(b)]
}
