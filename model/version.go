package model

import (
	"encoding/json"
	"errors"
	"fmt"
)

// ErrNewerFormat means that a file was written by a later version of the studio.
var ErrNewerFormat = errors.New("update Desk Studio to open it")

// checkFormat refuses a version that this build cannot read.
func checkFormat(found, latest int) error {
	switch {
	case found > latest:
		return fmt.Errorf("it has format %d, and this build reads up to %d: %w", found, latest, ErrNewerFormat)
	case found < 1:
		return fmt.Errorf("it has format %d, and formats start at 1", found)
	default:
		return nil
	}
}

// decodeVersioned reads JSON into v, of which format is a field. A newer format is reported ahead of the mismatches it causes.
func decodeVersioned(data []byte, v any, format *int, latest int) error { //nolint:unparam // each kind of file has a version of its own
	if err := json.Unmarshal(data, v); err != nil && *format <= latest {
		return err
	}
	return checkFormat(*format, latest)
}
