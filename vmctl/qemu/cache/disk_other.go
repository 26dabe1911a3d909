//go:build !unix

package cache

import "math"

// No virtual machine runs on this system, so there is nothing to measure.

func footprint(string) (id uint64, bytes int64) { return 0, 0 }

func freeSpace(string) uint64 { return math.MaxUint64 }
