// Package session starts the programs that make a desktop: Xvnc, the session bus and the window manager.
// It may import vmctl and the packages beside it.
package session
