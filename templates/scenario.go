package templates

// Scenario gives the studio's name for a kind of interaction, under any of its spellings. An unknown one stays as it is.
func Scenario(name string) string {
	switch name {
	case "ambiguous_instruction", "ambiguous_target", "ambiguous_scope", "ambiguous_detail":
		return "clarification"
	case "task_interruption":
		return "interruption"
	case "error_correction":
		return "correction"
	case "multi_step_workflow":
		return "workflow"
	default:
		return name
	}
}
