package model

import "time"

// SetupKind is the key that starts a setup or finish step in task.yaml.
type SetupKind string

// The kinds of step, each with its spelling in task.yaml.
const (
	SetupCopy   SetupKind = "copy"   // copy: {from: From, to: Path, url: URL, sha256: Hash}; a file or a folder
	SetupWrite  SetupKind = "write"  // write: {to: Path, text: Text}
	SetupMkdir  SetupKind = "mkdir"  // mkdir: Path
	SetupRemove SetupKind = "remove" // remove: Path
	SetupOpen   SetupKind = "open"   // open: Path, or {path: Path, app: App}
	SetupLaunch SetupKind = "launch" // launch: App, or {command: Command, window: Window}
	SetupRun    SetupKind = "run"    // run: Command
	SetupTabs   SetupKind = "tabs"   // tabs: [URLs]
	SetupFocus  SetupKind = "focus"  // focus: Window
	SetupClose  SetupKind = "close"  // close: Window
	SetupKeys   SetupKind = "keys"   // keys: Keys
	SetupSave   SetupKind = "save"   // save: Path, the open document
	SetupWait   SetupKind = "wait"   // wait: Expr

	SetupType    SetupKind = "type"    // type: Text
	SetupClick   SetupKind = "click"   // click: {x: At.X, y: At.Y}
	SetupSleep   SetupKind = "sleep"   // sleep: Pause
	SetupForeign SetupKind = "foreign" // foreign: Text, another tool's step as JSON; it cannot be carried out
)

// ImportedKinds are there for other tools' tasks. They depend on timing or position, so menus do not offer them.
var ImportedKinds = []SetupKind{SetupType, SetupClick, SetupSleep, SetupForeign}

// SetupKinds lists the kinds that menus offer, in their order.
var SetupKinds = []SetupKind{
	SetupCopy, SetupWrite, SetupMkdir, SetupRemove, SetupOpen, SetupLaunch, SetupRun,
	SetupTabs, SetupFocus, SetupClose, SetupKeys, SetupSave, SetupWait,
}

// SetupStep is one step of a task's setup or finish. Its Kind decides which fields are used.
type SetupStep struct {
	Kind    SetupKind
	From    string // a slash path inside the task's folder
	Path    string // a guest path, which may start with ~
	Text    string
	App     string // an app profile's id
	Command string // for the guest's shell
	URLs    []string
	Window  string // part of a window's title, or its class
	Keys    string // as Action.Keys
	Expr    string
	URL     string // where the asset From is fetched from, on request
	Hash    Hash   // what that gave
	At      Point
	Pause   time.Duration
	Timeout time.Duration // a "timeout:" key beside the kind, such as 90s; zero means the kind's default
}
