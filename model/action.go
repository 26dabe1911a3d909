package model

// ActionType names what an agent or an author does.
type ActionType string

// The actions.
const (
	Click       ActionType = "click"        // X, Y, Button, Keys held
	DoubleClick ActionType = "double_click" // as Click
	TripleClick ActionType = "triple_click" // as Click
	Move        ActionType = "move"         // X, Y
	Drag        ActionType = "drag"         // from X, Y through Via to ToX, ToY; Button, Keys held
	Scroll      ActionType = "scroll"       // at X, Y by DX, DY; Keys held
	Type        ActionType = "type"         // Text
	Key         ActionType = "key"          // Keys, Repeat times
	Wait        ActionType = "wait"
	Ask         ActionType = "ask" // Text
	Done        ActionType = "done"
	Fail        ActionType = "fail"
)

// Point is a position on the guest's screen, in its pixels.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Action is one thing done to a desktop or said to the user. Its JSON is the form that exec: agents write.
type Action struct {
	Type   ActionType `json:"type"`
	X      int        `json:"x,omitempty"`
	Y      int        `json:"y,omitempty"`
	ToX    int        `json:"to_x,omitempty"`
	ToY    int        `json:"to_y,omitempty"`
	Via    []Point    `json:"via,omitempty"`
	Button string     `json:"button,omitempty"` // "left" when empty, "middle" or "right"
	DX     int        `json:"dx,omitempty"`     // wheel notches; positive is right
	DY     int        `json:"dy,omitempty"`     // wheel notches; positive is down
	Text   string     `json:"text,omitempty"`
	Keys   string     `json:"keys,omitempty"`   // key names joined by +, such as "ctrl+s"
	Repeat int        `json:"repeat,omitempty"` // once when zero
}

// Points reports whether the action happens at X, Y.
func (a Action) Points() bool {
	switch a.Type {
	case Click, DoubleClick, TripleClick, Move, Drag, Scroll:
		return true
	default:
		return false
	}
}

// Speaks reports whether the action is addressed to the user and leaves the desktop alone.
func (a Action) Speaks() bool {
	return a.Type == Ask || a.Type == Done || a.Type == Fail
}
