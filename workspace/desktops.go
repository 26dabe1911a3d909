package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/attach"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/sandbox"
)

// The kinds of desktop. The first two are also the names of desktops that need no settings.
const (
	DefaultDesktop  = "sandbox" // needs no download and no root
	QEMUDesktop     = "qemu"
	AttachedDesktop = attach.Kind
)

// The memory that a virtual machine may be given.
const (
	minMemoryMB = 256
	maxMemoryMB = 1 << 20
)

// DesktopSettings is one named desktop in the user's own settings. It must never be stored or shown anywhere else.
type DesktopSettings struct {
	Name string `yaml:"-"`
	Kind string `yaml:"kind"`

	Image    string `yaml:"image,omitempty"` // the user's own qcow2 file; empty for the image that was last built
	UEFI     bool   `yaml:"uefi,omitempty"`
	Bus      string `yaml:"bus,omitempty"`
	MemoryMB int    `yaml:"memory_mb,omitempty"`

	VNC      string `yaml:"vnc,omitempty"`
	Password string `yaml:"password,omitempty"`
	Server   string `yaml:"server,omitempty"`
	Reset    string `yaml:"reset,omitempty"`
	Compress bool   `yaml:"compress,omitempty"`
}

func builtInDesktops() []DesktopSettings {
	return []DesktopSettings{{Name: DefaultDesktop, Kind: DefaultDesktop}, {Name: QEMUDesktop, Kind: QEMUDesktop}}
}

// BuiltIn reports whether the desktop is one that every user has, and cannot change.
func (s DesktopSettings) BuiltIn() bool { return s.Name == DefaultDesktop || s.Name == QEMUDesktop }

// Desktop gives the desktop of that name.
func Desktop(name string) (vmctl.Provider, error) {
	settings, err := FindDesktop(name)
	if err != nil {
		return nil, err
	}
	provider, err := settings.Provider()
	if err != nil {
		return nil, fmt.Errorf("the desktop %q in your settings: %w", name, err)
	}
	return provider, nil
}

// FindDesktop gives the settings of that name. It reads no file for one that is built in.
func FindDesktop(name string) (_ DesktopSettings, err error) {
	all := builtInDesktops()
	if !(DesktopSettings{Name: name}).BuiltIn() {
		if all, err = Desktops(); err != nil {
			return DesktopSettings{}, err
		}
	}
	var names []string
	for _, settings := range all {
		if names = append(names, settings.Name); settings.Name == name {
			return settings, nil
		}
	}
	return DesktopSettings{}, fmt.Errorf("there is no desktop named %q; choose one of %s", name, strings.Join(names, ", "))
}

// Provider checks the settings, and starts nothing.
func (s DesktopSettings) Provider() (vmctl.Provider, error) {
	switch s.Kind {
	case DefaultDesktop:
		return sandbox.New(sandbox.Options{}), nil
	case QEMUDesktop:
		return s.virtualMachine()
	case AttachedDesktop:
		return s.attached()
	}
	return nil, fmt.Errorf("kind must be %s, %s or %s", DefaultDesktop, QEMUDesktop, AttachedDesktop)
}

func (s DesktopSettings) attached() (*attach.Provider, error) {
	folder, err := settingsFolder()
	if err != nil {
		return nil, err
	}
	return attach.New(attach.Options{VNC: s.VNC, Password: s.Password, Server: s.Server, Reset: strings.TrimSpace(s.Reset),
		Compress: s.Compress, Ledger: filepath.Join(folder, "attached")})
}

func (s DesktopSettings) virtualMachine() (*qemu.Provider, error) {
	var problems []error
	if rest, inHome := strings.CutPrefix(s.Image, "~/"); inHome {
		home, err := os.UserHomeDir()
		s.Image, problems = filepath.Join(home, rest), append(problems, err)
	}
	if s.Image != "" && !filepath.IsAbs(s.Image) {
		problems = append(problems, errors.New("the image must be given by its full path"))
	}
	if s.Image == "" && (s.UEFI || s.Bus != "") {
		problems = append(problems, errors.New("uefi and bus are for an image of your own, and none is given"))
	}
	if !slices.Contains([]string{"", "sata", "scsi", "virtio"}, s.Bus) {
		problems = append(problems, errors.New("bus must be sata, scsi or virtio"))
	}
	if s.MemoryMB != 0 && (s.MemoryMB < minMemoryMB || s.MemoryMB > maxMemoryMB) {
		problems = append(problems, fmt.Errorf("the memory is in MB, from %d to %d, and is %d", minMemoryMB, maxMemoryMB, s.MemoryMB))
	}
	return qemu.New(qemu.Options{Image: s.Image, UEFI: s.UEFI, Bus: s.Bus, MemoryMB: s.MemoryMB}), errors.Join(problems...)
}

// check is for settings that are about to be saved.
func (s DesktopSettings) check() error {
	if s.BuiltIn() {
		return fmt.Errorf("the name %s is taken by a desktop that is built in", s.Name)
	}
	_, err := s.Provider()
	return cmp.Or(model.CheckName(s.Name), err)
}
