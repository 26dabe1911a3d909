package scope

import (
	"reflect"

	"deskstudio/ui/kit"
)

// OfferUndo shows a toast about the edit with this label. Its button takes back that edit, and never a later one.
func (s *Scope) OfferUndo(text, label string) {
	after := s.contents()
	s.Shell.ToastAction(text, "Undo", func() {
		if reflect.DeepEqual(after, s.contents()) {
			undone, ok := s.Doc.Undo()
			if undone == label {
				return
			}
			if ok {
				s.Doc.Redo()
			}
		}
		s.Shell.Toast("That is no longer the latest edit. " + kit.KeysLabel("ctrl+z") + " goes back one edit at a time.")
	})
}

// contents is a copy of the task and its runs.
func (s *Scope) contents() []any {
	all := []any{s.Doc.Task()}
	for _, name := range s.Doc.RunNames() {
		run, _ := s.Doc.Run(name) // nil if it has just gone, which is a change too
		all = append(all, run)
	}
	return all
}
