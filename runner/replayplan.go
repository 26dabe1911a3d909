package runner

import (
	"slices"

	"deskstudio/model"
)

// cue is a step of the reference, or one that replay adds to move the phases on.
type cue struct {
	model.Step
	number int // in the reference, from 1; zero for one that was added
}

func (c cue) asks() bool { return c.Action.Type == model.Ask }

func say(action model.ActionType, text string) cue {
	return cue{Step: model.Step{Action: model.Action{Type: action, Text: text}}}
}

// planReplay lays the reference's steps out in turns, so that each phase's trigger fires just as its steps run out.
// The triggers decide when a phase ends, whatever was said while recording: they may have been edited since.
func planReplay(phases []model.Phase, steps []model.Step) (turns [][]cue) {
	if len(phases) == 0 {
		return nil
	}
	cues := make([][]cue, len(phases))
	endings := make([]model.ActionType, len(phases))
	for i, step := range steps {
		phase := min(max(step.Phase, 0), len(phases)-1)
		if endings[phase] = step.Action.Type; step.Action.Type != model.Done && step.Action.Type != model.Fail {
			cues[phase] = append(cues[phase], cue{Step: step, number: i + 1})
		}
	}
	for i, phase := range phases {
		switch phase.Until.Kind {
		case model.AgentAsks:
			turns = append(turns, untilAsk(cues[i]))
		case model.StepCount:
			turns = append(turns, spread(cues[i], phase.Until.Count)...)
		default:
			turns = append(turns, untilDone(cues[i], endings[i] == model.Fail)...)
		}
	}
	return turns
}

// untilDone is one turn, and one more after each ask.
func untilDone(cues []cue, givesUp bool) (turns [][]cue) {
	for i := slices.IndexFunc(cues, cue.asks); i >= 0; i = slices.IndexFunc(cues, cue.asks) {
		turns, cues = append(turns, cues[:i+1]), cues[i+1:]
	}
	last := say(model.Done, "")
	if givesUp {
		last = say(model.Fail, "")
	}
	return append(turns, append(cues, last))
}

// untilAsk is one turn that ends in the last question recorded, since the first would end the phase.
func untilAsk(cues []cue) []cue {
	question := say(model.Ask, "Could you tell me more about what you need?")
	var turn []cue
	for _, c := range cues {
		if c.asks() {
			question = c
		} else {
			turn = append(turn, c)
		}
	}
	return append(turn, question)
}

// spread deals the cues out over exactly count turns. A turn may be empty.
func spread(cues []cue, count int) (turns [][]cue) {
	for left := count; left > 1; left-- {
		share := (len(cues) + left - 1) / left
		if i := slices.IndexFunc(cues[:share], cue.asks); i >= 0 {
			share = i + 1
		}
		turns, cues = append(turns, cues[:share]), cues[share:]
	}
	// An ask would cut the last turn short, unless it comes last.
	var last []cue
	for i, c := range cues {
		if !c.asks() || i == len(cues)-1 {
			last = append(last, c)
		}
	}
	return append(turns, last)
}
