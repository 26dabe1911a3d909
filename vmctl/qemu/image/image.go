// Package image builds the Debian disk that the qemu desktop boots. The image holds packages and nothing of the
// studio's, which comes in at each boot, so it outlasts the studio's versions. It may import model, templates,
// vmctl and vmctl/qemu/cache.
package image

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl/qemu/cache"
)

// The files of an image.
const (
	Disk   = "disk-0.qcow2"
	Kernel = "kernel"
	Initrd = "initrd"
)

const (
	// DiskSize is that of the guest's file system. Only what is used takes room on the host.
	DiskSize = 32 << 30
	// Init is the first program of a guest. It unpacks the second disk, a tar file, over the root.
	Init = "/usr/local/sbin/studio-init"
)

// desktopPackages are in every image: a system with root and services, and what the sandbox takes from its host.
var desktopPackages = strings.Fields(`systemd-sysv udev initramfs-tools sudo procps iproute2 ca-certificates tzdata
	tigervnc-standalone-server openbox dbus at-spi2-core xkb-data x11-xkb-utils x11-utils x11-xserver-utils xterm xclip
	fontconfig fonts-dejavu-core fonts-liberation fonts-crosextra-carlito fonts-wqy-microhei adwaita-icon-theme librsvg2-common`)

var packageName = regexp.MustCompile(`^[a-z0-9][a-z0-9+.-]+$`)

// Recipe says what an image holds beside the desktop.
type Recipe struct {
	Apps     []string `json:"apps"`     // the ids of profiles
	Packages []string `json:"packages"` // Debian's names
}

func (r Recipe) String() string {
	return strings.Join(slices.Concat([]string{"desktop"}, r.Apps, r.Packages), ", ")
}

// packages lists all that is to be installed, in one order.
func (r Recipe) packages() ([]string, error) {
	all := slices.Concat(desktopPackages, r.Packages)
	var problems []error
	for _, id := range r.Apps {
		if app, ok := templates.FindApp(id); ok {
			all = append(all, app.Packages...)
			continue
		}
		var ids []string
		for _, app := range templates.Apps() {
			ids = append(ids, app.ID)
		}
		problems = append(problems, fmt.Errorf("there is no app profile called %q; there are: %s", id, strings.Join(ids, ", ")))
	}
	for _, name := range r.Packages {
		if !packageName.MatchString(name) {
			problems = append(problems, fmt.Errorf("%q is not the name of a package", name))
		}
	}
	slices.Sort(all)
	return slices.Compact(all), errors.Join(problems...)
}

// Options says how an image is built.
type Options struct {
	Rebuild  bool               // even if the cache has it, to take in newer packages
	Progress func(stage string) // may be nil
}

// Build gives the id of the recipe's image, which it makes unless the cache has it.
func Build(ctx context.Context, c cache.Cache, recipe Recipe, opts Options) (string, error) {
	if opts.Progress == nil {
		opts.Progress = func(string) {}
	}
	packages, err := recipe.packages()
	if err != nil {
		return "", err
	}
	system, err := hostSystem()
	if err != nil {
		return "", err
	}
	packages = append(packages, system.kernel)
	id := string(model.HashOf(fmt.Append(nil, system.release, packages, bootstrapFlags, assembleScript))[:16])
	unlock, err := c.Lock(ctx, id)
	if err != nil {
		return "", c.Explain(err)
	}
	defer unlock()
	if _, err := c.Find(cache.Images, id, new(Recipe)); err == nil && !opts.Rebuild {
		return id, nil
	}
	work, err := c.NewWork()
	if err != nil {
		return "", err
	}
	defer work.Close()
	if err = build(ctx, work, system, packages, opts.Progress); err == nil {
		err = work.Commit(cache.Images, id, recipe.String(), recipe, Disk, Kernel, Initrd)
	}
	if err != nil {
		return "", c.Explain(err)
	}
	return id, c.Trim(id)
}
