// Package layout is what the sandbox and the virtual machine have in common, so that a task recorded on one replays
// on the other: the user, the environment, and the look of the desktop. It may import model.
package layout

import (
	"embed"
	"io/fs"

	"deskstudio/model"
)

//go:embed etc
var own embed.FS

// EachFile visits the guest's own part of /etc: its user, its host name and its look. Paths are absolute.
func EachFile(visit func(path string, content []byte) error) error {
	return fs.WalkDir(own, "etc", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := own.ReadFile(path)
		if err != nil {
			return err
		}
		return visit("/"+path, content)
	})
}

// The user of a guest.
const (
	UserID     = "1000"
	RuntimeDir = "/run/user/" + UserID
)

// HomeFolders are in every fresh home.
var HomeFolders = []string{"Desktop", "Documents", "Downloads", "Music", "Pictures", "Videos"}

// Environment is the whole of a guest's environment.
var Environment = []string{
	"HOME=" + model.Home, "USER=user", "LOGNAME=user", "SHELL=/bin/bash", "LANG=C.UTF-8", "TZ=UTC",
	"PATH=/usr/local/bin:/usr/bin:/bin", "XDG_RUNTIME_DIR=" + RuntimeDir,
}

// ScreenEnvironment is added where there is a screen.
var ScreenEnvironment = []string{
	"DISPLAY=:0", "XDG_SESSION_TYPE=x11", "DBUS_SESSION_BUS_ADDRESS=unix:path=" + RuntimeDir + "/bus",
	"GTK_THEME=Adwaita", "GTK_OVERLAY_SCROLLING=0", "GTK_USE_PORTAL=0", "GIO_USE_VFS=local", "SAL_USE_VCLPLUGIN=gtk3",
	"GTK_MODULES=gail:atk-bridge", "ACCESSIBILITY_ENABLED=1", "QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1",
	"LIBGL_ALWAYS_SOFTWARE=1", "XDG_DATA_DIRS=/usr/local/share:/usr/share:/etc/desk-studio",
}
