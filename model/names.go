package model

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// maxNameLength leaves room for a suffix within a file system's 255 bytes.
const maxNameLength = 200

var windowsDevice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
})

// CheckName says why name cannot be a task's id or a run's name. Both become file names, on any system.
func CheckName(name string) error {
	unsafe := func(r rune) bool {
		return strings.ContainsRune(`/\:*?"<>|`, r) || !unicode.IsPrint(r) || r == unicode.ReplacementChar
	}
	switch {
	case name == "":
		return errors.New("the name is empty")
	case len(name) > maxNameLength:
		return fmt.Errorf("the name has %d bytes, and the limit is %d", len(name), maxNameLength)
	case strings.ContainsFunc(name, unsafe):
		return fmt.Errorf(`%q cannot be a file name: it may hold none of / \ : * ? " < > | and no control character`, name)
	case strings.Trim(name, ". ") != name || name[0] == '-':
		return fmt.Errorf("%q cannot be a file name: it may not start or end with a dot or a space, or start with a dash", name)
	case windowsDevice().MatchString(name):
		return fmt.Errorf("%q cannot be a file name: Windows reserves it", name)
	default:
		return nil
	}
}
