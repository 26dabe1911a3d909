//go:build unix

package cache

import (
	"math"

	"golang.org/x/sys/unix"
)

// footprint tells a file from others whatever its name, and gives the disk that it takes.
func footprint(path string) (id uint64, bytes int64) {
	var stat unix.Stat_t
	_ = unix.Stat(path, &stat) // one that has gone takes none
	return stat.Ino, stat.Blocks * 512
}

func freeSpace(dir string) uint64 {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil {
		return math.MaxUint64
	}
	return stat.Bavail * uint64(stat.Bsize)
}
