package sandbox

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl/guest"
)

// loadHelper copies the helper into sealed memory. A guest then has no way to the program on the host's disk,
// and rebuilding the studio while it runs does not change the helper under it.
func loadHelper(path string) (*os.File, error) {
	if path == "" {
		path = guest.Program()
	}
	program, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("the guest helper: %w", err)
	}
	defer program.Close()
	return sealedFile("studio-guest", program)
}

// sealedFile is a file in memory that nobody can change, positioned at its start.
func sealedFile(name string, content io.Reader) (*os.File, error) {
	const flags = unix.MFD_CLOEXEC | unix.MFD_ALLOW_SEALING
	fd, err := unix.MemfdCreate(name, flags|unix.MFD_EXEC)
	if errors.Is(err, unix.EINVAL) { // before Linux 6.3 there is no such flag, and no need of it
		fd, err = unix.MemfdCreate(name, flags)
	}
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	file := os.NewFile(uintptr(fd), name)
	if _, err = io.Copy(file, content); err == nil {
		_, err = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_SEAL|unix.F_SEAL_SHRINK|unix.F_SEAL_GROW|unix.F_SEAL_WRITE)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
