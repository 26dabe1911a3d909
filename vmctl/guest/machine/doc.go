// Package machine runs as root in a virtual machine: it starts the helper as the user, joins it and its screen to the
// virtio-serial ports, and sets the clock. It may import model, vmctl, vmctl/guest/layout and vmctl/guest/wire.
package machine
