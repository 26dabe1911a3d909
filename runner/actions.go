package runner

import (
	"iter"

	"deskstudio/model"
)

// Actions is the Reply of a Session that has all of a turn's actions at once, or else an error.
func Actions(list []model.Action, err error) iter.Seq2[model.Action, error] {
	return func(yield func(model.Action, error) bool) {
		if err != nil {
			yield(model.Action{}, err)
			return
		}
		for _, action := range list {
			if !yield(action, nil) {
				return
			}
		}
	}
}
