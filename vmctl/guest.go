package vmctl

import (
	"context"
	"image"
	"io"
	"io/fs"
	"time"

	"deskstudio/model"
)

// Guest is the inside of a desktop. Paths are the guest's, and may start with ~.
// It is safe for concurrent use. Whatever it returns comes from the guest, and is untrusted.
type Guest interface {
	Files
	Commands
	Windows
	Controls
	// Type enters exactly this text, in any script, into the focused window. A newline is Return.
	// It returns when the text has been delivered.
	Type(ctx context.Context, text string) error
}

// Files moves files in and out of a guest.
type Files interface {
	// Put writes a file, making the folders above it.
	Put(ctx context.Context, path string, mode fs.FileMode, content io.Reader) error
	// Get copies out a regular file. It fails with model.ErrAbsent, ErrNotRegular, ErrTooLarge or ErrUnreadable.
	Get(ctx context.Context, path string, to io.Writer) error
	Mkdir(ctx context.Context, path string, mode fs.FileMode) error
	Symlink(ctx context.Context, path, target string) error
	// Remove deletes a path and all below it. A path that is absent is no error.
	Remove(ctx context.Context, path string) error
	// List describes all that the extent covers, sorted by path, with the hashes of its files.
	// Listing again costs little where nothing has changed.
	List(ctx context.Context, extent model.Extent) ([]model.Entry, error)
}

// Command is a line for the guest's shell, run as the desktop's user from the home.
type Command struct {
	Line    string
	Args    []string // $1, $2 and so on, so that data never has to be quoted into Line
	Stdin   []byte
	Timeout time.Duration // zero means a minute; Launch has none
}

// Process is a program running in a guest.
type Process struct {
	PID   int
	Args  []string
	Dir   string   // its working folder
	Files []string // the regular files that it has open
}

// Commands runs programs in a guest.
type Commands interface {
	// Run waits for the command. An exit status or a broken limit is in the Reading, and is not an error.
	Run(ctx context.Context, command Command) (model.Reading, error)
	// Launch starts the command and leaves it running. The channel gets its end, with the tail of its
	// output, if that comes while the desktop lives.
	Launch(ctx context.Context, command Command) (<-chan model.Reading, error)
	// Processes lists the user's programs, without the desktop's own.
	Processes(ctx context.Context) ([]Process, error)
}

// Windows lists and arranges a guest's top-level windows.
type Windows interface {
	// Windows lists them from bottom to top.
	Windows(ctx context.Context) ([]model.Window, error)
	// Focus raises the window, and returns when it has the keyboard.
	Focus(ctx context.Context, id uint64) error
	// CloseWindow asks the window to close, as its close button does.
	CloseWindow(ctx context.Context, id uint64) error
	// Ping returns when the window's program has handled all input sent to it so far.
	Ping(ctx context.Context, id uint64) error
}

// Controls reads a guest's accessibility tree. Where the tree is blind, a Control is zero and there is no error.
type Controls interface {
	ControlAt(ctx context.Context, at image.Point) (model.Control, error)
	// Focused is the control that has the keyboard.
	Focused(ctx context.Context) (model.Control, error)
	// VisibleControls lists the showing controls of the active window.
	VisibleControls(ctx context.Context) ([]model.Control, error)
}
