package evaldsl

import (
	"slices"
	"strings"
	"sync"

	"deskstudio/evaldsl/reader"
)

var readers = sync.OnceValue(func() []*reader.Reader {
	all := slices.Concat(systemReaders(), officeReaders(), mediaReaders())
	slices.SortFunc(all, func(a, b *reader.Reader) int { return strings.Compare(a.Name, b.Name) })
	return all
})

// Readers lists every reader of the language. The caller must not change the list.
func Readers() []*reader.Reader { return readers() }

// ReaderNamed is the reader that expressions call by name, or nil.
func ReaderNamed(name string) *reader.Reader {
	for _, r := range readers() {
		if r.Name == name {
			return r
		}
	}
	return nil
}
