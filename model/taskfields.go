package model

// This file is the whole mapping between task.yaml and Task: each line both reads and writes its key.
// A new field that holds a slice or a map also needs a line in Task.Clone.

func taskFields(t *Task) slot {
	return record{
		{"format", number(&t.Format)},
		{"id", word(&t.ID)},
		{"level", absentIf(t.Level == "", word(&t.Level))},
		{"apps", flow(list(&t.Apps, word))},
		{"operations", flow(list(&t.Operations, word))},
		{"tags", flow(list(&t.Tags, word))},
		{"screen", absentIf(t.Screen == Size{}, screenSize(&t.Screen))},
		{"network", defaultIf(!t.Network, flag(&t.Network))},
		{"date", absentIf(t.Date == "", word(&t.Date))},
		{"infeasible", defaultIf(!t.Infeasible, flag(&t.Infeasible))},
		{"scenario", absentIf(t.Scenario == "", word(&t.Scenario))},
		{"persona", absentIf(t.Persona == Persona{}, personaFields(&t.Persona))},
		{"capture", list(&t.Capture, address)},
		{"setup", list(&t.Setup, stepFields)},
		{"phases", list(&t.Phases, phaseFields)},
		{"finish", list(&t.Finish, stepFields)},
		{"private", list(&t.Private, privateFields)},
		{"functions", bindings(&t.Functions)},
		{"let", bindings(&t.Let)},
		{"checks", list(&t.Checks, checkFields)},
		{"waive", list(&t.Waivers, waiverFields)},
	}.slot()
}

func personaFields(p *Persona) slot {
	return record{
		{"situation", absentIf(p.Situation == "", prose(&p.Situation))},
		{"expertise", absentIf(p.Expertise == "", word(&p.Expertise))},
		{"style", absentIf(p.Style == "", word(&p.Style))},
	}.slot()
}

func privateFields(f *PrivateFile) slot {
	return flow(record{{"from", address(&f.From)}, {"to", address(&f.Path)}}.slot())
}

func waiverFields(w *Waiver) slot {
	return record{{"finding", prose(&w.Finding)}, {"reason", prose(&w.Reason)}}.slot()
}

func phaseFields(p *Phase) slot {
	if p.Until.Kind == "" {
		p.Until.Kind = AgentDone
	}
	return record{
		{"say", prose(&p.Say)},
		{"until", defaultIf(p.Until.Kind == AgentDone, triggerFields(&p.Until))},
	}.slot()
}

func checkFields(c *Check) slot {
	return record{
		{"name", prose(&c.Name)},
		{"phase", absentIf(c.Phase == 0, number(&c.Phase))},
		{"weight", absentIf(c.Weight == 0, fraction(&c.Weight))},
		{"expr", prose(&c.Expr)},
	}.slot()
}

func triggerFields(t *Trigger) slot {
	return flow(choice(&t.Kind, "trigger", nil, record{
		{string(AgentDone), slot{}},
		{string(AgentAsks), slot{}},
		{string(StepCount), number(&t.Count)},
		{string(AgentIdle), number(&t.Count)},
		{string(LLMJudge), slot{}},
		{string(When), prose(&t.Expr)},
	}))
}

func stepFields(s *SetupStep) slot {
	beside := record{{"timeout", absentIf(s.Timeout == 0, duration(&s.Timeout))}}
	return choice(&s.Kind, "step", beside, record{
		{string(SetupCopy), flow(record{
			{"from", address(&s.From)}, {"to", address(&s.Path)},
			{"url", absentIf(s.URL == "", address(&s.URL))}, {"sha256", absentIf(s.Hash == "", word((*string)(&s.Hash)))},
		}.slot())},
		{string(SetupWrite), flow(record{{"to", address(&s.Path)}, {"text", prose(&s.Text)}}.slot())},
		{string(SetupMkdir), address(&s.Path)},
		{string(SetupRemove), address(&s.Path)},
		{string(SetupOpen), shortIf(s.App == "", address(&s.Path), record{{"path", address(&s.Path)}, {"app", word(&s.App)}})},
		{string(SetupLaunch), shortIf(s.Command == "" && s.Window == "", word(&s.App), record{
			{"app", absentIf(s.App == "", word(&s.App))},
			{"command", absentIf(s.Command == "", prose(&s.Command))},
			{"window", absentIf(s.Window == "", prose(&s.Window))},
		})},
		{string(SetupRun), prose(&s.Command)},
		{string(SetupTabs), flow(list(&s.URLs, address))},
		{string(SetupFocus), prose(&s.Window)},
		{string(SetupClose), prose(&s.Window)},
		{string(SetupKeys), word(&s.Keys)},
		{string(SetupSave), address(&s.Path)},
		{string(SetupWait), prose(&s.Expr)},
		{string(SetupType), prose(&s.Text)},
		{string(SetupClick), flow(record{{"x", number(&s.At.X)}, {"y", number(&s.At.Y)}}.slot())},
		{string(SetupSleep), duration(&s.Pause)},
		{string(SetupForeign), prose(&s.Text)},
	})
}
