package wire

import (
	"errors"
	"image"
	"io/fs"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// Version changes whenever a helper could no longer serve a studio of another build.
const Version = 1

// Op names a call.
type Op string

// The calls. Most are the methods of vmctl.Guest.
const (
	Hello           Op = "hello"
	Put             Op = "put"
	Get             Op = "get"
	Mkdir           Op = "mkdir"
	Symlink         Op = "symlink"
	Remove          Op = "remove"
	List            Op = "list"
	Run             Op = "run"
	Launch          Op = "launch"
	AwaitLaunched   Op = "await"
	Processes       Op = "processes"
	Windows         Op = "windows"
	Focus           Op = "focus"
	CloseWindow     Op = "close"
	Ping            Op = "ping"
	Type            Op = "type"
	ControlAt       Op = "control-at"
	Focused         Op = "focused"
	VisibleControls Op = "controls"
)

// The limits that the helper keeps and the studio checks.
const (
	MaxOutput      = 16 << 20 // of each of a command's two outputs
	MaxEntries     = 200_000  // in one listing
	MaxListedBytes = 8 << 30  // of content in one listing; past it the largest files have no hash
	DefaultTimeout = time.Minute
)

// Request is a call with the arguments that its Op uses.
type Request struct {
	Op      Op            `json:"op"`
	Path    string        `json:"path,omitempty"` // absolute
	Mode    fs.FileMode   `json:"mode,omitempty"`
	Text    string        `json:"text,omitempty"` // to type, or a link's target
	ID      uint64        `json:"id,omitempty"`   // of a window or a launch
	At      image.Point   `json:"at,omitzero"`
	Extent  model.Extent  `json:"extent,omitzero"`
	Command vmctl.Command `json:"command,omitzero"`
}

// Response is the end of a call.
type Response struct {
	Fault     *Fault          `json:"fault,omitempty"`
	Version   int             `json:"version,omitempty"`
	ID        uint64          `json:"id,omitempty"`
	Entries   []model.Entry   `json:"entries,omitempty"`
	Reading   model.Reading   `json:"reading,omitzero"`
	Processes []vmctl.Process `json:"processes,omitempty"`
	Windows   []model.Window  `json:"windows,omitempty"`
	Control   model.Control   `json:"control,omitzero"`
	Controls  []model.Control `json:"controls,omitempty"`
}

// Fault is an error that has crossed the wire, and still answers to errors.Is and errors.As.
type Fault struct {
	Message string      `json:"message"`
	Kind    string      `json:"kind,omitempty"`
	Wait    *vmctl.Wait `json:"wait,omitempty"` // the wait that ran out
}

var faultKinds = map[string]error{
	"absent":      model.ErrAbsent,
	"not-regular": model.ErrNotRegular,
	"too-large":   model.ErrTooLarge,
	"unreadable":  model.ErrUnreadable,
	"unsupported": errors.ErrUnsupported,
	"lost":        vmctl.ErrLost,
}

// FaultOf describes an error for the wire.
func FaultOf(err error) *Fault {
	fault := &Fault{Message: err.Error()}
	for kind, sentinel := range faultKinds {
		if errors.Is(err, sentinel) {
			fault.Kind = kind
		}
	}
	if timeout, ok := errors.AsType[*vmctl.TimeoutError](err); ok {
		fault.Wait = &timeout.Wait
	}
	return fault
}

func (f *Fault) Error() string { return f.Message }

func (f *Fault) Unwrap() error {
	if f.Wait != nil {
		return &vmctl.TimeoutError{Wait: *f.Wait}
	}
	return faultKinds[f.Kind]
}
