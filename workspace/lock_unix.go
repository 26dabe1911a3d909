//go:build unix

package workspace

import (
	"os"
	"syscall"
)

// share announces one more user of the folder, until it is closed. Where locks do not work, nobody is alone.
func share(folder *os.File) { _ = syscall.Flock(int(folder.Fd()), syscall.LOCK_SH) }

// alone reports whether the folder has no other user, and then keeps others waiting until it is closed.
func alone(folder *os.File) bool {
	return syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}
