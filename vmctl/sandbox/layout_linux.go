package sandbox

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"

	"deskstudio/model"
	"deskstudio/vmctl/guest/layout"
)

// shared is all that a guest sees of the host, read-only: programs, and the settings and caches without which
// they do not run. Nothing here says who uses the machine or holds a credential. They are glob patterns.
var shared = []string{
	"/usr", "/opt", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32",
	"/sys/devices/system/cpu",
	"/var/cache/fontconfig", "/var/lib/dpkg/status", "/var/lib/libreoffice", "/var/spool/libreoffice",
	"/var/lib/aspell", "/var/lib/dictionaries-common", "/var/lib/ghostscript",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/os-release", "/etc/debian_version", "/etc/locale.alias",
	"/etc/mime.types", "/etc/magic", "/etc/protocols", "/etc/services", "/etc/shells", "/etc/terminfo",
	"/etc/inputrc", "/etc/bash.bashrc", "/etc/nanorc", "/etc/vim", "/etc/perl", "/etc/python3*", "/etc/java-*",
	"/etc/ssl/certs", "/etc/ssl/openssl.cnf",
	"/etc/fonts", "/etc/X11/app-defaults", "/etc/xdg/menus", "/etc/xdg/Thunar", "/etc/xdg/libfm", "/etc/xdg/pcmanfm",
	"/etc/glvnd", "/etc/vulkan", "/etc/alsa", "/etc/openal", "/etc/ghostscript", "/etc/ImageMagick-*",
	"/etc/libreoffice", "/etc/gimp", "/etc/chromium/master_preferences", "/etc/chromium.d/*",
}

// arguments is a command line for bubblewrap, with the open files that it names by number.
type arguments struct {
	list  []string
	files []*os.File
}

func (a *arguments) add(words ...string) { a.list = append(a.list, words...) }

// pass hands over a file, and gives its descriptor on the other side.
func (a *arguments) pass(file *os.File) string {
	a.files = append(a.files, file)
	return strconv.Itoa(2 + len(a.files))
}

func (a *arguments) write(path string, content []byte) error {
	file, err := sealedFile(filepath.Base(path), bytes.NewReader(content))
	if err == nil {
		a.add("--file", a.pass(file), path)
	}
	return err
}

// close lets go of this side's copies of the files.
func (a *arguments) close() {
	for _, file := range a.files {
		_ = file.Close()
	}
}

// layOut describes the guest's namespaces and files. All that it can write to is memory, which ends with it.
func (a *arguments) layOut() error {
	a.add("--unshare-all", "--unshare-user", "--uid", layout.UserID, "--gid", layout.UserID, "--hostname", "desktop",
		"--cap-drop", "ALL", "--new-session", "--die-with-parent", "--proc", "/proc", "--dev", "/dev")
	for _, pattern := range shared {
		paths, _ := filepath.Glob(pattern) // fails only for a malformed pattern
		for _, path := range paths {
			if target, err := os.Readlink(path); err == nil && filepath.Dir(path) == "/" {
				a.add("--symlink", target, path)
			} else {
				a.add("--ro-bind-try", path, path)
			}
		}
	}
	a.add("--symlink", "/usr/share/zoneinfo/UTC", "/etc/localtime", "--symlink", "/proc/self/mounts", "/etc/mtab")
	a.add("--tmpfs", "/tmp", "--tmpfs", "/var/tmp", "--perms", "0700", "--tmpfs", layout.RuntimeDir, "--tmpfs", model.Home)
	for _, folder := range layout.HomeFolders {
		a.add("--dir", model.Home+"/"+folder)
	}
	return layout.EachFile(a.write)
}
