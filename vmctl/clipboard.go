package vmctl

// ClipboardMemory is an Input that knows whose text is on its clipboard. A recording needs it to keep what was pasted from outside.
type ClipboardMemory interface {
	// Offered is the text of the last SetClipboard, or empty if the guest has copied something since.
	Offered() string
}
