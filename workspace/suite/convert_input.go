package suite

import (
	"encoding/json"
	"image"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"deskstudio/model"
	"deskstudio/runner/actions"
)

var sleepCall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bsleep\(\s*([\d.]+)\s*\)`) })

// inputSteps reads `python -c` with nothing but pyautogui's keys, text and plain clicks, and sleeps.
func inputSteps(args []string) (steps []model.SetupStep, ok bool) {
	if len(args) != 3 || !strings.HasPrefix(path.Base(args[0]), "python") || args[1] != "-c" {
		return nil, false
	}
	code, _ := json.Marshal(args[2]) // text always can be
	hands := actions.Hands{Screen: image.Pt(model.DefaultScreen.Width, model.DefaultScreen.Height)}
	done, err := hands.List([]json.RawMessage{code})
	if err != nil || len(done) == 0 {
		return nil, false
	}
	// An action says only that there is a wait, and not for how long.
	sleeps := sleepCall().FindAllStringSubmatch(args[2], -1)
	for _, a := range done {
		switch {
		case a.Type == model.Wait && len(sleeps) > 0:
			seconds, err := strconv.ParseFloat(sleeps[0][1], 64)
			if err != nil || seconds > longestSleep {
				return nil, false
			}
			steps, sleeps = append(steps, sleep(seconds)), sleeps[1:]
		case a.Type == model.Key && a.Repeat <= 1:
			steps = append(steps, model.SetupStep{Kind: model.SetupKeys, Keys: a.Keys})
		case a.Type == model.Type:
			steps = append(steps, model.SetupStep{Kind: model.SetupType, Text: a.Text})
		case a.Type == model.Click && a.Keys == "" && (a.Button == "" || a.Button == "left"):
			steps = append(steps, model.SetupStep{Kind: model.SetupClick, At: model.Point{X: a.X, Y: a.Y}})
		default:
			return nil, false
		}
	}
	return steps, len(sleeps) == 0
}

const longestSleep = 3600 // seconds
