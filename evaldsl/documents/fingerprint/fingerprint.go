// Package fingerprint is what pictures, sounds and outlines share: a short run of measures kept as one fact,
// and one scale for likeness. It imports none of ours.
package fingerprint

import (
	"encoding/hex"
	"strings"
)

// Encode spells measures as a colour is spelt, so that a fact's tolerance applies to each of them.
func Encode(measures []byte) string { return "#" + strings.ToUpper(hex.EncodeToString(measures)) }

// Decode gives n measures. Text that is no fingerprint of that length, such as an edit may leave, gives zeros.
func Decode(text string, n int) []byte {
	measures, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(measures) != n {
		return make([]byte, n)
	}
	return measures
}

// Likeness turns distances into a number from 0 to 1. Each distance is in units of what can just be told apart,
// so that the largest gives 0.97 when it is 1.
func Likeness(distances ...float64) float64 {
	worst := 0.0
	for _, d := range distances {
		worst = max(worst, d)
	}
	return 1 / (1 + worst*worst*3/97)
}
