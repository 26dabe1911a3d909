// Package dcresults writes and reads episodes in the layout of DeskCraft's results, which OSWorld's tools read too.
// It may import model and the packages of runner that need no desktop.
package dcresults

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

// The files of an episode's folder.
const (
	trajectoryFile  = "traj.jsonl"
	scoreFile       = "result.txt"
	interactionFile = "interaction_log.json"
)

const stamp = "20060102@150405"

// Folder holds one episode.
type Folder string

// At is the folder of an episode below root: action space, observation type, agent, app and task.
// A repeat counts as another agent, since their layout has one episode for each task.
func At(root, agent string, repeat int, app, task string) Folder {
	if agent = plainName(agent); repeat > 1 {
		agent = fmt.Sprintf("%s-%d", agent, repeat)
	}
	return Folder(filepath.Join(root, "studio", "screenshot", agent, plainName(app), plainName(task)))
}

// plainName is a folder's name for any text. One that had to be changed is kept apart by a hash.
func plainName(text string) string {
	if model.CheckName(text) == nil {
		return text
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return fmt.Sprintf("%.40s-%.6s", cmp.Or(strings.Join(words, "-"), "name"), model.HashOf([]byte(text)))
}

// line is a line of traj.jsonl: one action.
type line struct {
	Step       int            `json:"step_num"`
	Time       string         `json:"action_timestamp"`
	Action     any            `json:"action"`
	Response   any            `json:"response"`
	Reward     float64        `json:"reward"`
	Done       bool           `json:"done"`
	Info       map[string]any `json:"info"`
	Phase      int            `json:"phase,omitempty"`
	Screenshot string         `json:"screenshot_file,omitempty"` // after the action
}

// interaction is an entry of interaction_log.json: something that the user said.
type interaction struct {
	Step    int    `json:"step"`
	Phase   int    `json:"phase"`
	Type    string `json:"type"`
	Message string `json:"user_message"`
}

// Write replaces the folder's content with an episode that has just ended.
func (f Folder) Write(runs *model.Runs, run *model.Run, verdict model.Verdict, score float64) error {
	if err := errors.Join(os.RemoveAll(string(f)), os.MkdirAll(string(f), 0o755)); err != nil {
		return err
	}
	var trajectory bytes.Buffer
	encoder := json.NewEncoder(&trajectory)
	encoder.SetEscapeHTML(false)
	for i, step := range run.Steps {
		at := time.Now().Add(step.At - run.Steps[len(run.Steps)-1].At)
		l := line{
			Step: step.Turn, Time: fmt.Sprintf("%s%06d", at.Format(stamp), i), Action: step.Action, Response: step.Reply,
			Done: i == len(run.Steps)-1, Info: map[string]any{}, Phase: step.Phase + 1,
		}
		if word, special := specialActions[step.Action.Type]; special {
			l.Action = word
		}
		if step.Action.Type == model.Ask {
			l.Response = "[CALL_USER] " + step.Action.Text
		}
		if shot := cmp.Or(step.After, step.Before); shot != "" {
			l.Screenshot = fmt.Sprintf("step_%d_%s.png", l.Step, l.Time)
			if err := runs.Shots().CopyTo(shot, f.file(l.Screenshot)); err != nil {
				return err
			}
		}
		if err := encoder.Encode(l); err != nil {
			return err
		}
	}
	log, err := deskcraft.Encode(interactions(run.Messages))
	return errors.Join(err,
		os.WriteFile(f.file(trajectoryFile), trajectory.Bytes(), 0o644),
		os.WriteFile(f.file(interactionFile), log, 0o644),
		f.WriteScore(verdict, score))
}

var specialActions = map[model.ActionType]string{model.Done: "DONE", model.Fail: "FAIL", model.Wait: "WAIT", model.Ask: "CALL_USER"}

func interactions(messages []model.Message) []interaction {
	log := []interaction{}
	for _, message := range messages {
		if message.Role != "user" {
			continue
		}
		entry := interaction{Step: message.Turn - 1, Phase: message.Phase + 1, Type: "new_instruction", Message: message.Text}
		if len(log) == 0 {
			entry.Type = "initial_instruction"
		} else if log[len(log)-1].Phase == entry.Phase {
			entry.Type = "clarify"
		}
		log = append(log, entry)
	}
	return log
}

// WriteScore sets the score of an episode that has been written. An error has none, as when their evaluator raises.
func (f Folder) WriteScore(verdict model.Verdict, score float64) error {
	var err error
	if verdict == model.VerdictError {
		err = os.Remove(f.file(scoreFile))
	} else {
		err = os.WriteFile(f.file(scoreFile), fmt.Appendln(nil, score), 0o644)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (f Folder) file(name string) string { return filepath.Join(string(f), name) }
