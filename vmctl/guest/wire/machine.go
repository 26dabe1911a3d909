package wire

import "time"

// The virtio-serial ports of a virtual machine, by number.
const (
	ControlPort = 1 + iota // carries Wake messages to the guest
	HelperPort
	ScreenPort
)

// Wake begins a studio's use of a virtual machine. A snapshot may have been taken in the middle of any message, so
// the guest drops its connections, writes Mark to the helper's port and the screen's, and connects them afresh.
// The studio writes nothing to those ports until it has read the mark.
type Wake struct {
	Mark  string    `json:"mark"`           // random, so it also makes the clone's random numbers its own
	Clock time.Time `json:"clock,omitzero"` // zero leaves the clock as it is
}
