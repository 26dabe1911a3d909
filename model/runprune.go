package model

import (
	"errors"
	"fmt"
)

// Prune drops the content and screenshots that no run names. It drops nothing unless every run and state can be read.
// Content is stored before a run names it, so Prune is not for use while a run is being recorded.
func (r *Runs) Prune() error {
	if r.disk == nil {
		return ErrReadOnly
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	names, err := r.Names()
	if err != nil {
		return err
	}
	content, shots := map[Hash]bool{}, map[Hash]bool{}
	for _, name := range names {
		run, err := r.Load(name)
		if err == nil {
			err = r.addContent(content, run)
		}
		if err != nil {
			return fmt.Errorf("nothing was pruned: %w", err)
		}
		for _, step := range run.Steps {
			shots[step.Before], shots[step.After] = true, true
		}
	}
	return errors.Join(r.store.prune(content), r.shots.prune(shots))
}

// addContent adds all that the run needs from Store: its targets, its states and their files.
func (r *Runs) addContent(set map[Hash]bool, run *Run) error {
	for _, step := range run.Steps {
		set[step.Target.Image] = true
	}
	for _, h := range run.States() {
		state, err := r.State(h)
		if err != nil {
			return runError(run.Name, err)
		}
		set[h] = true
		for _, entry := range state.Files {
			set[entry.Hash] = true
		}
	}
	delete(set, "")
	return nil
}
