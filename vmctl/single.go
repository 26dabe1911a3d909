package vmctl

// Single is a Provider with only one machine, which is the user's own. It has none to spare for a command's sake.
type Single interface {
	// Resets reports whether each Start gives a fresh desktop. If not, Start refuses a desktop that has been used.
	Resets() bool
	// ForAuthor gives the same machine for work that is not scored, and so may start on it as it stands.
	ForAuthor() Provider
}

// LinkStatus describes the connection to a desktop that is reached over a network.
type LinkStatus struct {
	Down   bool // and being made again
	Doubts int  // how many drops came while input was on its way or held, so that it may not have arrived
}

// Linked is a Desktop whose connection can drop and come back.
type Linked interface {
	// OnLink sets the function that is told of each change, from any goroutine.
	OnLink(func(LinkStatus))
}
