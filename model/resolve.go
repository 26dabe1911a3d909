package model

import (
	"fmt"
	"path"
	"strings"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// resolve walks an absolute guest path a name at a time, as the guest's kernel would, so that no link can leave the
// state. lstat describes one path that has no link among its parents. A link in last place is followed only if follow is set.
func resolve(lstat func(string) (Entry, error), name string, follow bool) (Entry, error) {
	top := Entry{Path: "/", Kind: KindDir, Mode: 0o755}
	here, rest, links := top, strings.Split(name, "/"), 0
	for len(rest) > 0 {
		if here.Kind != KindDir {
			return Entry{}, ErrAbsent
		}
		next := path.Join(here.Path, rest[0])
		rest = rest[1:]
		if next == here.Path {
			continue
		}
		if next == "/" {
			here = top
			continue
		}
		entry, err := lstat(next)
		if err != nil {
			return Entry{}, err
		}
		if entry.Kind != KindLink || (len(rest) == 0 && !follow) {
			here = entry
			continue
		}
		if links++; links > maxLinks || entry.Link == "" {
			return Entry{}, fmt.Errorf("%w: its links lead nowhere", ErrAbsent)
		}
		if path.IsAbs(entry.Link) {
			here = top
		}
		rest = append(strings.Split(entry.Link, "/"), rest...)
	}
	return here, nil
}

// pathError reads as a sentence: "~/a.txt does not exist".
func pathError(name string, err error) error {
	return fmt.Errorf("%s %w", ShortPath(GuestPath(name)), err)
}

// whyNoContent says why the entry cannot be opened, if it cannot.
func (e Entry) whyNoContent() error {
	switch {
	case e.Kind != KindFile:
		return ErrNotRegular
	case e.Size > MaxFileSize:
		return ErrTooLarge
	case e.Hash == "":
		return ErrUnreadable
	default:
		return nil
	}
}
