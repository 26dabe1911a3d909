package workspace

import (
	"cmp"
	"errors"

	"deskstudio/runner/stage"
	"deskstudio/vmctl"
)

var errInputInDoubt = errors.New("the connection dropped while input was on its way, so a step may not have reached the desktop; " +
	"replay the run to be sure of it")

// Resets reports whether a start gives a fresh desktop, and not an attached one as it stands.
func (d *Desk) Resets() bool {
	single, ok := d.provider.(vmctl.Single)
	return !ok || single.Resets()
}

// followLink shows drops of the connection in the status. A recording carries on through them.
func (d *Desk) followLink(s *stage.Stage) {
	linked, ok := s.Desktop().(vmctl.Linked)
	if !ok {
		return
	}
	doubts := 0
	linked.OnLink(func(link vmctl.LinkStatus) {
		d.set(func() {
			if d.stage != s {
				return
			}
			if r := d.recording; r != nil && link.Doubts > doubts {
				r.fault, d.status.Err = cmp.Or(r.fault, errInputInDoubt), errInputInDoubt
			}
			d.status.Reconnecting, doubts = link.Down, link.Doubts
		})
	})
}
