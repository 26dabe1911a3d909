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

// replayPlan is the turns of each phase that are still to be played.
type replayPlan [][][]cue

// planReplay lays the reference's steps out in turns, so that each phase's trigger fires just as its steps run out.
// The triggers decide when a phase ends, whatever was said while recording: they may have been edited since.
func planReplay(phases []model.Phase, reference *model.Run) replayPlan {
	plan := make(replayPlan, len(phases))
	if len(phases) == 0 {
		return plan
	}
	cues, lastPhase := make([][]cue, len(phases)), 0
	for i, step := range reference.Steps {
		lastPhase = min(max(step.Phase, 0), len(phases)-1)
		if step.Action.Type != model.Done && step.Action.Type != model.Fail {
			cues[lastPhase] = append(cues[lastPhase], cue{Step: step, number: i + 1})
		}
	}
	for i, phase := range phases {
		switch until := phase.Until; {
		case reference.GaveUp() && i >= lastPhase:
			plan[i] = giveUp(cues[i], until)
		case until.Kind == model.AgentAsks:
			plan[i] = [][]cue{untilAsk(cues[i])}
		case until.Kind == model.StepCount:
			plan[i] = spread(cues[i], until.Count)
		case until.Kind == model.AgentIdle:
			plan[i] = append(byAsks(cues[i]), slices.Repeat([][]cue{{say(model.Wait, "")}}, until.Count)...)
		case until.Kind == model.When || until.Kind == model.LLMJudge:
			plan[i] = byAsks(cues[i]) // and done only if the trigger has not fired by then
		default:
			plan[i] = byAsks(cues[i], say(model.Done, ""))
		}
	}
	return plan
}

// next takes the next turn of a phase. Steps that a trigger has left behind, by firing early, come first.
func (p replayPlan) next(phase int) (turn []cue) {
	for earlier := range phase {
		turn = append(turn, slices.DeleteFunc(slices.Concat(p[earlier]...), func(c cue) bool { return c.number == 0 || c.asks() })...)
		p[earlier] = nil
	}
	if len(p[phase]) == 0 {
		return append(turn, say(model.Done, ""))
	}
	turn, p[phase] = append(turn, p[phase][0]...), p[phase][1:]
	return turn
}

// byAsks is one turn, and one more after each ask. The last ends in the given cues.
func byAsks(cues []cue, ending ...cue) (turns [][]cue) {
	for i := slices.IndexFunc(cues, cue.asks); i >= 0; i = slices.IndexFunc(cues, cue.asks) {
		turns, cues = append(turns, cues[:i+1]), cues[i+1:]
	}
	return append(turns, slices.Concat(cues, ending))
}

// giveUp ends in fail. Where a turn before that could end the phase, it leaves out the asks, so as to take only one.
func giveUp(cues []cue, until model.Trigger) [][]cue {
	if until.Kind != model.AgentDone {
		cues = slices.DeleteFunc(cues, cue.asks)
	}
	return byAsks(cues, say(model.Fail, ""))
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
