package model

// Import saves a run that lies in from, with its states, their files and those of its screenshots that are there.
func (r *Runs) Import(from *Runs, run *Run) error {
	content := map[Hash]bool{}
	if err := from.addContent(content, run); err != nil {
		return err
	}
	for h := range content {
		if err := r.store.take(from.store, h); err != nil {
			return runError(run.Name, err)
		}
	}
	for _, step := range run.Steps {
		for _, h := range []Hash{step.Before, step.After} {
			if !from.shots.Has(h) {
				continue
			}
			if err := r.shots.take(from.shots, h); err != nil {
				return runError(run.Name, err)
			}
		}
	}
	return r.Save(run)
}

// take copies content from another store, unless it is here already and whole.
func (s *Store) take(from *Store, h Hash) error {
	if content, err := s.Open(h); err == nil {
		return content.Close()
	}
	content, err := from.Open(h)
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = s.Put(content)
	return err
}
