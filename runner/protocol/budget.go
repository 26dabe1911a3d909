package protocol

import "deskstudio/model"

// usualBudget is the turns that an episode may take, unless its phases count out more.
const usualBudget = 100

// DefaultBudget is the turns that an episode may take when nobody says: 100, or twice what the triggers
// themselves use up if that is more, so that every phase can be reached.
func DefaultBudget(phases []model.Phase) int {
	needed := 0
	for _, phase := range phases {
		needed += max(1, phase.Until.Count)
	}
	return max(usualBudget, 2*needed)
}
