//go:build !linux

package suite

import (
	"context"
	"errors"

	"deskstudio/model"
)

// JudgeThisGuest is for Linux guests.
func JudgeThisGuest(context.Context, string) (model.Judgement, error) {
	return model.Judgement{}, errors.New("this runs only inside a Linux guest")
}
