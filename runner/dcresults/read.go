package dcresults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"deskstudio/model"
	"deskstudio/runner/actions"
)

const largestFile = 256 << 20

// Find lists the episodes at or below dir.
func Find(dir string) (folders []Folder, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == trajectoryFile {
			folders = append(folders, Folder(filepath.Join(dir, filepath.Dir(name))))
		}
		return err
	})
	return folders, err
}

// Task is the id of the episode's task, as far as its folder tells.
func (f Folder) Task() string { return filepath.Base(string(f)) }

// Agent is the name of the episode's agent, as far as its folder tells.
func (f Folder) Agent() string { return filepath.Base(filepath.Dir(filepath.Dir(string(f)))) }

// read gives a regular file of the folder. The folder may be a stranger's, so no link leads out of it.
func (f Folder) read(name string) ([]byte, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > largestFile {
		return nil, fmt.Errorf("%s is not a file of at most %d MiB", f.file(name), largestFile>>20)
	}
	return root.ReadFile(name)
}

// Score gives the verdict that their runner wrote. An episode that it did not score is an error.
func (f Folder) Score() (model.Verdict, float64) {
	text, _ := f.read(scoreFile)
	// A metric may give a Python bool.
	score, err := strconv.ParseFloat(strings.NewReplacer("True", "1", "False", "0").Replace(strings.TrimSpace(string(text))), 64)
	switch {
	case err != nil || score < 0 || score > 1 || math.IsNaN(score):
		return model.VerdictError, 0
	case score == 1:
		return model.VerdictPass, 1
	default:
		return model.VerdictFail, score
	}
}

// Read gives the episode as a run, and puts its screenshots into runs. It has no states, since their runner keeps
// none, and so can be looked at and not judged again. An action that is not understood is kept as a step's note.
func (f Folder) Read(runs *model.Runs, name string) (*model.Run, error) {
	data, err := f.read(trajectoryFile)
	if err != nil {
		return nil, err
	}
	run := &model.Run{Format: model.RunFormat, Name: name, Agent: f.Agent(), Screen: model.DefaultScreen}
	var log []interaction
	if text, err := f.read(interactionFile); err == nil && json.Unmarshal(text, &log) == nil {
		for _, entry := range log {
			run.Messages = append(run.Messages, model.Message{Role: "user", Text: entry.Message, Phase: max(entry.Phase-1, 0), Turn: entry.Step + 1})
		}
	}
	var hands actions.Hands
	var last model.Step
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		var l line
		if err := decoder.Decode(&l); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return run, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", f.file(trajectoryFile), err)
		}
		step := model.Step{Turn: l.Step, Phase: max(last.Phase, min(l.Phase-1, len(log))), Before: last.After}
		if shot, err := f.read(l.Screenshot); err == nil {
			if size, err := png.DecodeConfig(bytes.NewReader(shot)); err == nil {
				run.Screen = model.Size{Width: size.Width, Height: size.Height}
				if step.After, err = runs.Shots().PutBytes(shot); err != nil {
					return nil, err
				}
			}
		}
		hands.Screen = image.Pt(run.Screen.Width, run.Screen.Height)
		if l.Response != nil {
			step.Reply = fmt.Sprint(l.Response)
		}
		var done []model.Action
		done, step.Note = readAction(&hands, l)
		for _, step.Action = range done {
			run.Steps = append(run.Steps, step)
			step.Reply = ""
		}
		last = step
	}
}

func readAction(hands *actions.Hands, l line) (done []model.Action, note string) {
	if l.Action == specialActions[model.Ask] {
		question, _ := l.Response.(string)
		return []model.Action{{Type: model.Ask, Text: strings.TrimSpace(strings.TrimPrefix(question, "[CALL_USER]"))}}, ""
	}
	// Some of their agents wrap the code with what the model said.
	if wrapped, ok := l.Action.(map[string]any); ok {
		for _, key := range []string{"command", "action"} {
			if code, ok := wrapped[key].(string); ok {
				l.Action = code
			}
		}
	}
	raw, _ := json.Marshal(l.Action) // it was JSON
	if done, err := hands.List([]json.RawMessage{raw}); err == nil && len(done) > 0 {
		return done, ""
	}
	return []model.Action{{Type: model.Wait}}, fmt.Sprintf("%.2000s", raw)
}
