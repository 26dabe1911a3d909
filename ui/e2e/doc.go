// Package e2e drives the real studio binary on an X server of its own, as a person would: it reads the screen's
// pixels, and moves the mouse and presses keys with xdotool. Controls are found by how their labels look, so a test
// does not depend on the layout, and the program needs no switch for tests.
//
// It runs on Linux, and needs Xvfb and xdotool. It may import any package of this module; only tests import it.
package e2e
