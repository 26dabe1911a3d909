package suite

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/templates"
)

// export patches a task's JSON with what has been edited since the import. A task that was written here is an
// edit of nothing.
type export struct {
	pack      *model.TaskPack
	catalog   templates.Catalog
	name      string
	origin    *Origin
	was, now  *model.Task
	json      deskcraft.Object
	evaluator deskcraft.Object

	files      map[string]file // by slash path in the export
	needsJudge bool
	refusals   model.Problems
}

func newExport(pack *model.TaskPack, name string) (*export, error) {
	e := &export{pack: pack, name: name, now: pack.Task.Clone(), was: &model.Task{}, files: map[string]file{}}
	var err error
	if e.catalog, err = templates.LoadCatalog(pack.Files); err != nil {
		return nil, err
	}
	if e.origin, err = ReadOrigin(pack.Files); err != nil {
		return nil, err
	}
	if e.origin == nil {
		e.origin = &Origin{}
		e.json = deskcraft.Object{"config": []any{}, "related_apps": []any{}, "proxy": false}
	} else {
		var problems model.Problems
		e.was, _, problems = model.ParseTask(OriginFile, []byte(e.origin.Task))
		if err := cmp.Or(problems.Err(), deskcraft.Decode(e.origin.JSON, &e.json)); err != nil || e.json == nil {
			return nil, fmt.Errorf("%s is damaged: %w", OriginFile, cmp.Or(err, deskcraft.ErrNotATask))
		}
		e.was = e.was.Clone()
	}
	if e.evaluator, _ = e.json["evaluator"].(deskcraft.Object); e.evaluator == nil {
		e.evaluator = deskcraft.Object{}
	}
	return e, nil
}

func (e *export) refuse(field, format string, args ...any) {
	e.refusals = append(e.refusals, model.Problem{Field: field, Message: "DeskCraft's runner " + fmt.Sprintf(format, args...)})
}

// set writes a key whose value has been edited, and takes out one that has been emptied.
func set[T any](object deskcraft.Object, key string, was, now T) {
	switch {
	case reflect.DeepEqual(was, now):
	case reflect.ValueOf(now).IsZero():
		delete(object, key)
	default:
		object[key] = now
	}
}

func (e *export) patch() error {
	was, now := e.was, e.now
	set(e.json, "id", was.ID, now.ID)
	set(e.json, "difficulty", was.Level, now.Level)
	set(e.json, "operations", was.Operations, now.Operations)
	set(e.json, "tags", was.Tags, now.Tags)
	set(e.json, "related_apps", e.theirApps(was.Apps), e.theirApps(now.Apps))
	set(e.json, "scenario_type", theirScenario(was.Scenario), theirScenario(now.Scenario))
	set(e.json, "scenario_description", was.Persona.Situation, now.Persona.Situation)
	if was.Persona.Expertise != now.Persona.Expertise || was.Persona.Style != now.Persona.Style {
		persona := child(e.json, "user_persona")
		set(persona, "expertise_level", was.Persona.Expertise, now.Persona.Expertise)
		set(persona, "communication_style", was.Persona.Style, now.Persona.Style)
	}
	if now.ScreenSize() != model.DefaultScreen {
		e.refuse("screen", "has one screen for all tasks, of %s", model.DefaultScreen)
	}
	if now.Date != "" {
		e.refuse("date", "cannot set the guest's clock")
	}
	e.patchPhases()
	e.patchSteps(e.json, "config", "setup", was.Setup, now.Setup, e.origin.Setup)
	e.patchSteps(e.evaluator, "postconfig", "finish", was.Finish, now.Finish, e.origin.Finish)
	if err := e.patchEvaluator(); err != nil {
		return err
	}
	e.json["evaluator"] = e.evaluator
	return e.pack.Source.Locate(e.refusals).Err()
}

// child is the object under a key, which is made if there is none.
func child(parent deskcraft.Object, key string) deskcraft.Object {
	object, ok := parent[key].(deskcraft.Object)
	if !ok {
		object = deskcraft.Object{}
		parent[key] = object
	}
	return object
}

// theirApps keeps the original's spelling of an app, and knows the usual one for the rest.
func (e *export) theirApps(ids []string) (names []string) {
	spelled, _ := texts(e.json["related_apps"])
	for _, id := range ids {
		if app, ok := e.catalog.Find(id); ok {
			if i := slices.IndexFunc(spelled, app.Is); i >= 0 {
				id = spelled[i]
			} else if app.Is("libreoffice_" + app.ID) {
				id = "libreoffice_" + app.ID
			}
		}
		names = append(names, id)
	}
	return names
}

func theirScenario(name string) string {
	return cmp.Or(map[string]string{"clarification": "ambiguous_instruction", "workflow": "multi_step_workflow"}[name], name)
}

func (e *export) patchPhases() {
	was, now := e.was.Phases, e.now.Phases
	old, _ := e.json["phases"].([]any)
	if slices.Equal(was, now) {
		return
	}
	if len(now) == 0 {
		e.refuse("phases", "needs an instruction")
		return
	}
	if len(old) == 0 && len(now) == 1 && now[0].Until.Kind == model.AgentDone {
		e.json["instruction"] = now[0].Say
		return
	}
	phases := make([]any, len(now))
	for i, phase := range now {
		// A phase is the one that said the same, or else the one that was in its place.
		at := slices.IndexFunc(was, func(p model.Phase) bool { return p.Say == phase.Say })
		if at < 0 && len(was) == len(now) {
			at = i
		}
		object, before := deskcraft.Object{}, model.Phase{}
		if known := deskcraft.List(old).Object(max(at, 0)); at >= 0 && known != nil {
			object, before = maps.Clone(known), was[at]
		}
		if at != i || len(old) == 0 {
			object["phase_id"] = i + 1
		}
		if phase.Until.Kind == model.When {
			e.refuse(fmt.Sprintf("phases[%d].until", i), "has no `when` trigger")
		}
		trigger := func(t model.Trigger) deskcraft.Trigger {
			return deskcraft.Trigger{Type: string(t.Kind), Value: t.Count}
		}
		set(object, "instruction", before.Say, phase.Say)
		set(object, "trigger", trigger(before.Until), trigger(phase.Until))
		phases[i] = object
	}
	if len(old) == 0 {
		e.json["interactive"], e.json["instruction"] = true, now[0].Say
	}
	e.json["phases"] = phases
}
