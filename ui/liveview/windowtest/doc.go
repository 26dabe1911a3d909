// Package windowtest holds the live view's tests and benchmarks that need a real window, under Xvfb, on a real
// desktop. They stand apart because a process has either Fyne's test driver or its real one.
// It may import ui/liveview and vmctl.
package windowtest
