package qemu_test

import (
	"testing"

	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/qemutest"
)

func TestContract(t *testing.T) {
	desktoptest.Contract(t, qemu.New(qemutest.Minimal(t)))
}
