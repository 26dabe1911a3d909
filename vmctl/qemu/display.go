package qemu

import (
	"image"
	"sync"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/vnc"
)

// keyGap keeps within the few bytes that the emulated keyboard holds; past them a key is lost or stays down.
const keyGap = 20 * time.Millisecond

// display is QEMU's own VNC server, whose input goes through emulated devices.
type display struct {
	*vnc.Client
	keys sync.Mutex
}

// Key returns once QEMU has passed the key on, since it queues keys behind Flush's back.
func (d *display) Key(key vmctl.Keysym, down bool) error {
	d.keys.Lock()
	defer d.keys.Unlock()
	defer time.Sleep(keyGap)
	return d.Client.Key(key, down)
}

// Pointer allows for the tablet, whose scale is rounded down on the way in and again in the guest.
func (d *display) Pointer(at image.Point, down vmctl.Buttons) error {
	return d.Client.Pointer(at.Add(image.Pt(1, 1)), down)
}
