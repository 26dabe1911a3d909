package qemu

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"sync"
	"time"

	"deskstudio/vmctl/internal/child"
)

const (
	emulator = "qemu-system-x86_64"
	software = "tcg"
	// A real accelerator is through the firmware in a fraction of a second.
	lifeDeadline = 10 * time.Second
)

// accel is how the guest's processor is run.
type accel struct {
	name    string
	lacking error // why it is software
}

var accelerator = sync.OnceValue(func() accel {
	name, err := candidate()
	if err == nil {
		err = showsLife(name, lifeDeadline)
	}
	if err != nil {
		return accel{name: software, lacking: err}
	}
	return accel{name: name}
})

func candidate() (string, error) {
	switch {
	case runtime.GOARCH != "amd64":
		return "", errors.New("this processor is not x86-64")
	case runtime.GOOS == "darwin":
		return "hvf", nil
	}
	if info, _ := os.ReadFile("/proc/cpuinfo"); !regexp.MustCompile(`\b(vmx|svm)\b`).Match(info) {
		return "", errors.New("the processor offers neither vmx nor svm")
	}
	device, err := os.OpenFile("/dev/kvm", os.O_RDWR, 0)
	if err != nil {
		return "", err
	}
	return "kvm", device.Close()
}

// showsLife runs the firmware, which finds nothing to boot and resets, and so ends QEMU. An accelerator can accept
// a guest and report it as running while no instruction is carried out.
func showsLife(name string, deadline time.Duration) error {
	p, err := child.Spawn(exec.Command(emulator, "-nodefaults", "-no-user-config", "-display", "none", "-machine", "q35",
		"-accel", name, "-cpu", cpuFor(name), "-no-reboot", "-boot", "reboot-timeout=0"))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), deadline)
	defer cancel()
	defer context.AfterFunc(ctx, p.Kill)()
	switch <-p.Ended; {
	case p.Cmd.ProcessState.Success():
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s accepts a guest, but nothing in it runs", name)
	default:
		return fmt.Errorf("%s does not start: %s", name, p.Log.String())
	}
}

func cpuFor(accel string) string {
	if accel == software {
		return "Nehalem" // all that apps require, and no AVX, which is slower emulated than done without
	}
	return "host"
}

func patienceFor(accel string) int {
	if accel == software {
		return 4
	}
	return 1
}
