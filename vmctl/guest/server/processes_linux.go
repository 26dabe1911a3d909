package server

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"deskstudio/vmctl"
)

// furniture starts the names of the programs that make up a desktop, or that its bus starts on demand.
var furniture = []string{"Xtigervnc", "Xorg", "openbox", "dbus-daemon", "at-spi", "dconf-service", "gvfs", "xdg-desktop-portal",
	"xdg-document-portal", "xdg-permission-store", "xfconfd"}

func processes() ([]vmctl.Process, error) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return nil, err
	}
	var all []vmctl.Process
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil || pid == 1 || pid == os.Getpid() {
			continue
		}
		if process, ok := inspect(pid); ok {
			all = append(all, process)
		}
	}
	slices.SortFunc(all, func(a, b vmctl.Process) int { return a.PID - b.PID })
	return all, nil
}

// inspect describes a process if it is alive and one of the user's programs.
func inspect(pid int) (vmctl.Process, bool) {
	dir := "/proc/" + strconv.Itoa(pid)
	info, err := os.Stat(dir)
	if err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
		return vmctl.Process{}, false
	}
	line, _ := os.ReadFile(dir + "/cmdline")
	args := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
	own := func(name string) bool { return strings.HasPrefix(filepath.Base(args[0]), name) }
	if len(line) == 0 || slices.ContainsFunc(furniture, own) {
		return vmctl.Process{}, false
	}
	process := vmctl.Process{PID: pid, Args: args}
	process.Dir, _ = os.Readlink(dir + "/cwd")
	descriptors, _ := os.ReadDir(dir + "/fd")
	for _, fd := range descriptors {
		path, _ := os.Readlink(dir + "/fd/" + fd.Name())
		if !filepath.IsAbs(path) {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			process.Files = append(process.Files, path)
		}
	}
	slices.Sort(process.Files)
	process.Files = slices.Compact(process.Files)
	return process, true
}
