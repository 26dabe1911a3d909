package vmctl

// Finding is one thing that a kind of desktop needs from the machine, and whether it is there.
type Finding struct {
	Name     string `json:"name"`
	OK       bool   `json:"ok"`
	Optional bool   `json:"optional,omitempty"` // the desktop starts without it
	Detail   string `json:"detail,omitempty"`
	Fix      string `json:"fix,omitempty"` // what to do about it, when it is not OK
}
