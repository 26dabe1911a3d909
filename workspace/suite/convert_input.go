package suite

import "deskstudio/model"

func inputSteps(args []string) ([]model.SetupStep, bool) { return nil, false }
