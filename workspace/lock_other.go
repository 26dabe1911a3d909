//go:build !unix

package workspace

import "os"

// Folders cannot be locked here, so a document never takes itself for the only one.
func share(*os.File) {}

func alone(*os.File) bool { return false }
