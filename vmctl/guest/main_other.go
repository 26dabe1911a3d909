//go:build !linux

package guest

import (
	"fmt"
	"os"
)

// Main is the helper inside a desktop, which is always Linux.
func Main([]string) int {
	fmt.Fprintln(os.Stderr, "the guest helper runs on Linux only")
	return 2
}
