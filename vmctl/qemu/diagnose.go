package qemu

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"deskstudio/vmctl"
	"deskstudio/vmctl/qemu/image"
)

const installQEMU = "sudo apt-get install qemu-system-x86 qemu-utils"

func checkPrograms() error {
	if runtime.GOOS == "windows" {
		return errors.New("the qemu desktop needs Linux or macOS")
	}
	for _, program := range []string{emulator, "qemu-img"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not installed: %s", program, installQEMU)
		}
	}
	return nil
}

// firmwares are the places of UEFI firmware: its code, and the blank store of its variables.
var firmwares = [][2]string{
	{"/usr/share/OVMF/OVMF_CODE_4M.fd", "/usr/share/OVMF/OVMF_VARS_4M.fd"},
	{"/usr/share/OVMF/OVMF_CODE.fd", "/usr/share/OVMF/OVMF_VARS.fd"},
	{"/usr/share/edk2/x64/OVMF_CODE.4m.fd", "/usr/share/edk2/x64/OVMF_VARS.4m.fd"},
	{"/usr/local/share/qemu/edk2-x86_64-code.fd", "/usr/local/share/qemu/edk2-i386-vars.fd"},
	{"/opt/homebrew/share/qemu/edk2-x86_64-code.fd", "/opt/homebrew/share/qemu/edk2-i386-vars.fd"},
}

func findFirmware() (code, vars string, err error) {
	for _, pair := range firmwares {
		if _, err := os.Stat(pair[0]); err == nil {
			return pair[0], pair[1], nil
		}
	}
	return "", "", errors.New("no UEFI firmware is installed: sudo apt-get install ovmf")
}

// Diagnose says what this machine has and lacks for virtual machines. The default desktop needs none of it.
func Diagnose() []vmctl.Finding {
	finding := func(name, detail string, err error, fix string) vmctl.Finding {
		if err != nil {
			return vmctl.Finding{Name: name, Optional: true, Detail: err.Error(), Fix: fix}
		}
		return vmctl.Finding{Name: name, Optional: true, OK: true, Detail: detail}
	}
	if err := checkPrograms(); err != nil {
		return []vmctl.Finding{finding("QEMU", "", err, "")}
	}
	accel := accelerator()
	if accel.lacking != nil {
		accel.lacking = fmt.Errorf("%w, so VMs use software emulation, which is slow", accel.lacking)
	}
	code, _, noFirmware := findFirmware()
	p := New(Options{})
	built, noImage := findBuilt(p.cache, p.cache.Current())
	return []vmctl.Finding{
		finding("QEMU", emulator, nil, ""),
		finding("VM acceleration", accel.name, accel.lacking, "turn on virtualization in the firmware or the outer VM, and join the group kvm"),
		finding("UEFI firmware", code, noFirmware, ""),
		image.Diagnose(),
		finding("VM image", built.Label, errors.Join(p.err, noImage), ""),
	}
}
