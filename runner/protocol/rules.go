package protocol

import (
	"fmt"

	"deskstudio/model"
)

// Rules says whose protocol an episode follows. The zero value is the studio's own.
type Rules string

// The protocols.
const (
	Studio    Rules = ""
	DeskCraft Rules = "deskcraft" // for figures that can be compared with those of DeskCraft's runner
)

// ParseRules reads a --protocol value.
func ParseRules(name string) (Rules, error) {
	switch name {
	case "", "studio":
		return Studio, nil
	case string(DeskCraft):
		return DeskCraft, nil
	default:
		return Studio, fmt.Errorf("there is no protocol called %q; there are: studio, deskcraft", name)
	}
}

// Check says why phases cannot be played under these rules.
func (r Rules) Check(phases []model.Phase) error {
	for i, phase := range phases {
		if r == DeskCraft && phase.Until.Kind == model.When {
			return fmt.Errorf("phase %d ends on `when`, which DeskCraft's protocol does not have", i+1)
		}
	}
	return nil
}
