// Package qemutest gives tests real virtual machines. Its images are built once, and stay in the user's cache.
// It may import model and all of vmctl.
package qemutest

import (
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/qemu"
	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

// userCache is as the test began: one that moves HOME must not build the image again.
var userCache, noCache = cache.Default()

// Screen is the contract's. Tests that ask for it share one boot.
var Screen = model.Size{Width: 1280, Height: 800}

// Minimal is the least image that passes the contract.
func Minimal(t testing.TB) qemu.Options {
	t.Helper()
	opts := With(t, image.Recipe{Packages: []string{"zenity"}})
	opts.MemoryMB, opts.CPUs = 768, 1
	return opts
}

// Calc is the image of `studio image build --apps calc`. It skips the test unless STUDIO_LONG is set.
func Calc(t testing.TB) qemu.Options {
	t.Helper()
	if os.Getenv("STUDIO_LONG") == "" {
		t.Skip("set STUDIO_LONG=1 to run Calc in a virtual machine")
	}
	return With(t, image.Recipe{Apps: []string{"calc"}})
}

// With boots the recipe's image, with a helper built from this source.
func With(t testing.TB, recipe image.Recipe) qemu.Options {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("images are built on Linux")
	}
	require.NoError(t, noCache)
	helper, err := desktoptest.Helper()
	require.NoError(t, err)
	id, err := image.Build(t.Context(), userCache, recipe, image.Options{})
	require.NoError(t, err)
	return qemu.Options{Built: id, Helper: helper, Cache: userCache}
}
