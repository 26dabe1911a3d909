package runner

import (
	"os"
	"slices"
	"strings"
)

// Shorter values, such as the "EMPTY" that a local server takes for a key, would blot out ordinary words.
const shortestKey = 8

// Redact takes the environment's keys out of a text that is to be stored or printed. Endpoints echo a key that they
// refuse, and a crashing agent may print its settings.
func Redact(text string) string {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		secret := slices.ContainsFunc([]string{"_KEY", "_TOKEN", "_SECRET", "_PASSWORD"}, func(suffix string) bool {
			return strings.HasSuffix(name, suffix)
		})
		if value = strings.TrimSpace(value); secret && len(value) >= shortestKey {
			text = strings.ReplaceAll(text, value, "$"+name)
		}
	}
	return text
}
