// Package server answers the studio's calls inside a Linux desktop: files and commands here, windows and
// controls through x11 and atspi. It may import model, vmctl and the packages beside it.
package server
