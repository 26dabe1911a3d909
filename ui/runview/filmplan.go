package runview

import "math"

// The measures of a filmstrip.
const (
	frameWidth  float32 = 104
	frameHeight float32 = 62
	framePitch          = frameWidth + 6
	phaseGap    float32 = 20 // holds the handle of a boundary
	filmMargin  float32 = 12
	bandHeight  float32 = 28
	frameLabel  float32 = 22
	filmHeight          = bandHeight + frameHeight + frameLabel + 12
)

// filmPlan says where along a filmstrip each phase and step lies. A phase with no steps is one frame wide.
type filmPlan []reel

type reel struct {
	first, end  int
	left, right float32
}

// reelPad is the room between a phase's edge and its frames.
const reelPad float32 = 6

func planFilm(source Source) filmPlan {
	plan := make(filmPlan, source.PhaseCount())
	left := filmMargin
	for phase := range plan {
		first, end := source.Range(phase)
		plan[phase] = reel{first, end, left, left + float32(max(end-first, 1))*framePitch + reelPad}
		left = plan[phase].right + phaseGap
	}
	return plan
}

func (p filmPlan) width() float32 { return p[len(p)-1].right + filmMargin }

// frameLeft is where the frame of one of the reel's steps begins.
func (r reel) frameLeft(step int) float32 {
	return r.left + reelPad + float32(step-r.first)*framePitch
}

// between gives the reel's steps whose frames show between two places.
func (r reel) between(left, right float32) (first, end int) {
	at := func(x float32) int { return r.first + int(math.Floor(float64((x-r.left-reelPad)/framePitch))) }
	return max(at(left), r.first), min(at(right)+1, r.end)
}

// cut finds the gap between frames that is nearest to x: the step after it, and its middle.
func (p filmPlan) cut(x float32) (step int, at float32) {
	nearest := p[0]
	for _, r := range p {
		if x >= r.left-phaseGap/2 {
			nearest = r
		}
	}
	step = nearest.first + int(math.Round(float64((x-nearest.left)/framePitch)))
	step = min(max(step, nearest.first), nearest.end)
	return step, nearest.frameLeft(step) - (framePitch-frameWidth)/2
}
