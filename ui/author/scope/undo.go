package scope

import "deskstudio/ui/kit"

// OfferUndo shows a toast about the edit with this label. Its button takes back that edit, and never a later one.
func (s *Scope) OfferUndo(text, label string) {
	s.Shell.ToastAction(text, "Undo", func() {
		undone, ok := s.Doc.Undo()
		if undone == label {
			return
		}
		if ok {
			s.Doc.Redo()
		}
		s.Shell.Toast("That is no longer the latest edit. " + kit.KeysLabel("ctrl+z") + " goes back one edit at a time.")
	})
}
