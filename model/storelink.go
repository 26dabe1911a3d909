package model

import (
	"os"
	"path/filepath"
)

// CopyTo makes a host file that holds the content, and is not to be changed: where it can, it shares the store's copy.
func (s *Store) CopyTo(h Hash, file string) error {
	if s.Has(h) && s.disk != nil && os.Link(filepath.Join(s.disk.root, s.disk.at(s.name(h))), file) == nil {
		return nil
	}
	data, err := s.Read(h)
	if err != nil {
		return err
	}
	return WriteFileAtomic(file, data)
}
