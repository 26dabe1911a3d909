package suite

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"deskstudio/evaldsl/translate"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/templates"
	"deskstudio/workspace/internal/files"
)

// conversion turns one task's JSON into ours. It touches no file.
type conversion struct {
	task    model.Task
	origin  Origin
	native  bool
	claimed map[string]string // what each asset's name, in lower case, stands for
}

func convert(name string, data []byte) (*conversion, error) {
	source, err := deskcraft.Parse(data)
	if err != nil {
		return nil, err
	}
	evaluator, err := translate.Evaluator(source.Evaluator)
	if err != nil {
		return nil, err
	}
	c := &conversion{
		claimed: map[string]string{},
		native:  len(evaluator.Untranslated) == 0 && (len(evaluator.Checks) > 0 || evaluator.Infeasible),
		origin:  Origin{Format: originFormat, Name: name, Assets: map[string]Upload{}, Gold: evaluator.Gold, JSON: data},
		task: model.Task{
			Format: model.TaskFormat, ID: cmp.Or(source.ID, name), Scenario: templates.Scenario(source.Scenario),
			Persona: model.Persona{Situation: source.Situation, Expertise: source.Persona.Expertise, Style: source.Persona.Style},
			Let:     evaluator.Let, Checks: evaluator.Checks, Infeasible: evaluator.Infeasible,
		},
	}
	if level := strings.ToUpper(fmt.Sprint(source.Difficulty)); slices.Contains([]string{"L1", "L2", "L3"}, level) {
		c.task.Level = level
	}
	for _, name := range source.Apps {
		id := fmt.Sprint(name)
		if app, ok := templates.FindApp(id); ok {
			id = app.ID
		}
		if !slices.Contains(c.task.Apps, id) {
			c.task.Apps = append(c.task.Apps, id)
		}
	}
	if c.task.Phases, err = phasesOf(source); err != nil {
		return nil, err
	}
	c.task.Setup, c.origin.Setup = c.steps(source.Config)
	c.task.Finish, c.origin.Finish = c.steps(source.Evaluator.Postconfig)

	text, err := (*model.TaskSource)(nil).Render(&c.task)
	c.origin.Task = string(text)
	return c, err
}

// defaultCounts are what DeskCraft's runner takes for a trigger with no value.
var defaultCounts = map[model.TriggerKind]int{model.StepCount: 5, model.AgentIdle: 3}

func phasesOf(source *deskcraft.Task) ([]model.Phase, error) {
	if len(source.Phases) == 0 {
		return []model.Phase{{Say: source.Instruction, Until: model.Trigger{Kind: model.AgentDone}}}, nil
	}
	phases := make([]model.Phase, len(source.Phases))
	for i, phase := range source.Phases {
		until := model.Trigger{Kind: cmp.Or(model.TriggerKind(phase.Trigger.Type), model.AgentDone)}
		switch until.Kind {
		case model.StepCount, model.AgentIdle:
			until.Count = cmp.Or(phase.Trigger.Value, defaultCounts[until.Kind])
		case model.AgentDone, model.AgentAsks, model.LLMJudge:
		default:
			return nil, fmt.Errorf("phase %d has the unknown trigger %q", i+1, phase.Trigger.Type)
		}
		phases[i] = model.Phase{Say: phase.Instruction, Until: until}
	}
	return phases, nil
}

// assetFor names the asset that holds a source, which is a local path or an address.
func (c *conversion) assetFor(source, guestPath string) string {
	name := path.Base(strings.ReplaceAll(guestPath, `\`, "/"))
	ext := path.Ext(name)
	if model.CheckName(name) != nil {
		if name = strings.Trim(name, ". -"); model.CheckName(name) != nil {
			name = "file"
		}
		ext = path.Ext(name)
	}
	asset := files.FreeName(path.Join(model.AssetsDir, strings.TrimSuffix(name, ext)), ext, func(asset string) bool {
		holds, taken := c.claimed[strings.ToLower(asset)]
		return taken && holds != source
	})
	c.claimed[strings.ToLower(asset)] = source
	return asset
}
