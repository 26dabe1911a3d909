// Package reader is what a format implements to become part of the check language, and what it is given to read from.
// It imports model and fault only.
package reader

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"deskstudio/model"
)

// Subject is what a reader's argument names, and so what its document depends on.
type Subject int

// The subjects.
const (
	// Content is a regular file's bytes and those of its Siblings. The document is cached by their hashes.
	Content Subject = iota
	// Path is a place in the state: its mode, or what lies below it.
	Path
	// Text is no path, but a command or the name of a setting.
	Text
	// Desktop is the whole desktop: the reader takes no argument.
	Desktop
)

// Spec describes a reader.
type Spec struct {
	Name    string // of its function in the language
	Param   string // the argument's name in help; "path" when empty
	Help    string
	Example string // a whole check
	Subject Subject

	Format     string            // for messages: "an xlsx workbook"
	Extensions []string          // that promise this format, in lower case with the dot
	Detect     func(*Input) bool // whether the content is of this format; nil where it has no signature
	Siblings   []string          // suffixes of files that belong with it, such as "-wal"

	// Readings lists what the reader will ask of Input.Reading for an argument, so that it can be captured in time.
	Readings func(arg string) []model.ReadingKey
}

// Reader turns part of a state into a plain document.
type Reader struct {
	Spec
	Type reflect.Type // of its documents
	read func(*Input) (any, error)
}

// New makes a reader. An error from read fails the check, unless it is fault.Undecided.
// It should read on from the file's name: "is cut short", not "bad file".
func New[Document any](spec Spec, read func(*Input) (Document, error)) *Reader {
	return &Reader{Spec: spec, Type: reflect.TypeFor[Document](), read: func(in *Input) (any, error) { return read(in) }}
}

// Read gives the document. A panic in the format's code is a read that failed.
func (r *Reader) Read(in *Input) (doc any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			doc, err = nil, fmt.Errorf("cannot be read by %s: %v", r.Name, cause)
		}
		if in.hostFault != nil {
			doc, err = nil, in.hostFault // whatever the format made of it
		}
	}()
	return r.read(in)
}

// Recognises reports whether the content has the format's signature.
func (r *Reader) Recognises(in *Input) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	return r.Detect != nil && r.Detect(in)
}

// Claims reports whether a file's name promises the reader's format.
func (r *Reader) Claims(name string) bool {
	return slices.Contains(r.Extensions, strings.ToLower(path.Ext(name)))
}
