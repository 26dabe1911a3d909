package qemu

import (
	"archive/tar"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"deskstudio/model"
	"deskstudio/vmctl/guest"
	"deskstudio/vmctl/guest/layout"
)

// The screen's size and the patience come from the kernel's command line.
const service = `[Unit]
Description=Desk Studio's desktop
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate

[Service]
PassEnvironment=STUDIO_SIZE STUDIO_PATIENCE STUDIO_NETWORK
ExecStartPre=/bin/sh -c '[ "$STUDIO_NETWORK" = false ] || { modprobe virtio_net && ip link set eth0 up && \
	ip address add 10.0.2.15/24 dev eth0 && ip route add default via 10.0.2.2; }'
ExecStart=/usr/local/lib/studio-guest guest -machine -size ${STUDIO_SIZE} -patience ${STUDIO_PATIENCE}
TimeoutStartSec=infinity
KillSignal=SIGKILL
OOMPolicy=continue
TasksMax=infinity
StandardOutput=tty
TTYPath=/dev/console
`

// masked units would prompt on the console, or wake up when the clock is set.
var masked = []string{"timers.target", "getty.target", "e2scrub_reap.service"}

// writeSeed writes the tar file that a built image unpacks at each boot: the helper and the desktop's settings.
func (p *Provider) writeSeed(to io.Writer) error {
	helper, err := os.ReadFile(cmp.Or(p.opts.Helper, guest.Program()))
	if err != nil {
		return fmt.Errorf("the guest helper: %w", err)
	}
	archive := tar.NewWriter(to)
	add := func(path string, mode int64, content []byte) {
		if err == nil {
			err = archive.WriteHeader(&tar.Header{Name: path[1:], Mode: mode, Size: int64(len(content))})
		}
		if err == nil {
			_, err = archive.Write(content)
		}
	}
	link := func(path, target string) {
		err = cmp.Or(err, archive.WriteHeader(&tar.Header{Name: path[1:], Typeflag: tar.TypeSymlink, Linkname: target}))
	}
	add("/usr/local/lib/studio-guest", 0o755, helper)
	add("/etc/sudoers.d/user", 0o440, []byte("user ALL=(ALL:ALL) NOPASSWD: ALL\n"))
	add("/etc/systemd/system/studio.service", 0o644, []byte(service))
	link("/etc/systemd/system/multi-user.target.wants/studio.service", "../studio.service")
	for _, unit := range masked {
		link("/etc/systemd/system/"+unit, "/dev/null")
	}
	walkErr := layout.EachFile(func(path string, content []byte) error {
		if !slices.Contains([]string{"/etc/passwd", "/etc/group"}, path) { // the image's own have its services' accounts too
			add(path, 0o644, content)
		}
		return nil
	})
	return errors.Join(err, walkErr, archive.Close())
}

func (p *Provider) seedDigest() (model.Hash, error) {
	sum := sha256.New()
	err := p.writeSeed(sum)
	return model.Hash(fmt.Sprintf("%x", sum.Sum(nil))), err
}
