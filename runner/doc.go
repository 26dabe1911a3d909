// Package runner plays episodes: it sets up a desktop for a task, takes an agent through the task's phases,
// judges what is left, and stores the run. It may import model, templates, evaldsl, vmctl and recorder.
package runner
