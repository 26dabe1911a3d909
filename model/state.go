package model

import (
	"errors"
	"io"
	"io/fs"
)

// Home is the guest user's home, for which ~ stands.
const Home = "/home/user"

// Hash is the SHA-256 of some content, in lower-case hex.
type Hash string

// Why a state has no content for a path. Anything else that a State returns is a fault of the host.
var (
	ErrAbsent     = errors.New("does not exist")
	ErrNotRegular = errors.New("is not a regular file")
	ErrTooLarge   = errors.New("is too large to read")
	ErrUnreadable = errors.New("cannot be read")
	// ErrOutsideExtent means that the state does not know; it is never an absence.
	ErrOutsideExtent = errors.New("was not captured")
)

// State is a desktop at one moment. Paths are the guest's and may start with ~.
// Links are followed inside the state, never into the host. It is safe for concurrent use.
type State interface {
	// Stat describes what path leads to.
	Stat(path string) (Entry, error)
	// Open gives the content of the regular file that path leads to.
	Open(path string) (Content, error)
	// Entries lists everything at or below dir, sorted by path, without following links.
	Entries(dir string) ([]Entry, error)
	// Reading gives an answer that was taken from the running desktop.
	Reading(key ReadingKey) (Reading, bool)
	// Desktop is the kind of desktop that the state came from.
	Desktop() string
}

// Content is an open file of a state.
type Content interface {
	io.Reader
	io.ReaderAt
	io.Closer
}

// EntryKind says what is at a path.
type EntryKind string

// The kinds of entry.
const (
	KindFile    EntryKind = "file"
	KindDir     EntryKind = "dir"
	KindLink    EntryKind = "link"
	KindSpecial EntryKind = "special" // a pipe, socket or device, which is never opened
)

// Entry is one path of a state.
type Entry struct {
	Path string      `json:"path"` // absolute
	Kind EntryKind   `json:"kind"`
	Mode fs.FileMode `json:"mode"` // permission bits
	Size int64       `json:"size,omitempty"`
	Hash Hash        `json:"hash,omitempty"` // empty for a file past MaxFileSize, or one that could not be read
	Link string      `json:"link,omitempty"`
}

// MaxFileSize is the largest file whose content a state keeps.
const MaxFileSize = 2 << 30

// Extent is the part of a guest that a state covers.
type Extent struct {
	Roots []string `json:"roots"`           // absolute paths, each with all below it
	Skip  []string `json:"skip,omitempty"`  // doublestar patterns over absolute paths: caches and app noise
	Keep  []string `json:"keep,omitempty"`  // absolute paths that are covered although Skip matches
	Never []string `json:"never,omitempty"` // patterns for cookies and saved logins, which not even Keep covers
}

// ReadingKind names a question that only a running desktop can answer.
type ReadingKind string

// The kinds of reading.
const (
	ReadingRun  ReadingKind = "run"  // depends on the state's files alone, so it can be taken later
	ReadingLive ReadingKind = "live" // exists only if it was captured
)

// ReadingKey is one question, such as a command.
type ReadingKey struct {
	Kind ReadingKind `json:"kind"`
	Arg  string      `json:"arg,omitempty"`
}

// Reading is the answer to a ReadingKey.
type Reading struct {
	Stdout []byte `json:"stdout,omitempty"`
	Stderr []byte `json:"stderr,omitempty"`
	Code   int    `json:"code"`
	// Limit says which limit the command broke (time, output), if it did. Reading it then fails the check.
	Limit string `json:"limit,omitempty"`
}
