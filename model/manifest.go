package model

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"
)

// BundleFormat is the version of a bundle that this build writes.
const BundleFormat = 1

// BundleSuffix follows the task's id in a bundle's name.
const BundleSuffix = ".taskbundle"

const (
	manifestFile    = "manifest.json"
	maxManifestSize = 64 << 20
)

// Manifest says what a bundle holds. A bundle that holds anything else is refused.
type Manifest struct {
	Format     int               `json:"format"`
	ID         string            `json:"id"`
	Versions   map[string]string `json:"versions,omitempty"` // of the apps that the reference was recorded with
	Proven     bool              `json:"proven"`             // the checks fail the start and pass the reference
	Audit      *AuditSummary     `json:"audit,omitempty"`
	Files      map[string]Hash   `json:"files"`
	Executable []string          `json:"executable,omitempty"` // of Files
	Folders    []string          `json:"folders,omitempty"`    // of the assets, so that empty ones are kept
}

// AuditSummary is how the evaluator did in its audit when the bundle was built.
type AuditSummary struct {
	Score    float64  `json:"score"`
	Caught   int      `json:"caught"`
	Survived int      `json:"survived"`
	Untested int      `json:"untested"`
	Sampled  bool     `json:"sampled"`
	Findings []string `json:"findings,omitempty"` // the ids of those that are not waived
	Waived   []string `json:"waived,omitempty"`
}

// checkEntryName refuses a name that could land outside a folder that the bundle is unpacked in, on any system.
func checkEntryName(name string) error {
	switch {
	case !utf8.ValidString(name):
		return errors.New("its name is not UTF-8")
	case !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00") || len(name) > 1 && name[1] == ':':
		return errors.New("its name is not a plain path inside the bundle")
	case len(name) > 4096 || strings.Count(name, "/") > maxAssetDepth:
		return fmt.Errorf("its name is longer than 4096 bytes or %d folders deep", maxAssetDepth)
	default:
		return nil
	}
}
