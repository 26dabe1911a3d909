package recorder

import (
	"slices"
	"time"
)

const (
	quickAnswer = 8 * time.Millisecond // an idle program on a quick desktop answers within this
	slowestPace = 10
	paceSamples = 5
)

// pace stretches the player's patience on a slow desktop, by how long idle programs have lately taken to answer.
type pace struct{ answers []time.Duration }

func (p *pace) note(answer time.Duration) {
	p.answers = append(p.answers[max(0, len(p.answers)+1-paceSamples):], answer)
}

func (p *pace) of(d time.Duration) time.Duration {
	if len(p.answers) == 0 {
		return d
	}
	usual := slices.Sorted(slices.Values(p.answers))[(len(p.answers)-1)/2]
	return time.Duration(float64(d) * min(max(float64(usual)/float64(quickAnswer), 1), slowestPace))
}
