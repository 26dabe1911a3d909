package machine

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl/guest/wire"
)

func openPort(number int) (*os.File, error) {
	found, _ := filepath.Glob(fmt.Sprintf("/dev/vport*p%d", number))
	if len(found) == 0 {
		return nil, errors.New("`guest -machine` is run by the studio inside a virtual machine, and is of no use by hand")
	}
	return os.OpenFile(found[0], os.O_RDWR, 0)
}

func serveWakes(control *os.File) error {
	var joined []func()
	for {
		var wake wire.Wake
		if err := wire.ReadMessage(control, &wake); err != nil {
			return fmt.Errorf("the control port: %w", err)
		}
		for _, part := range joined {
			part()
		}
		joined = nil
		if err := freshen(wake); err != nil {
			return err
		}
		for _, port := range []int{wire.HelperPort, wire.ScreenPort} {
			part, err := join(port, wake.Mark)
			if err != nil {
				return err
			}
			joined = append(joined, part)
		}
	}
}

// freshen gives a clone the right time, and random numbers that its siblings do not have.
func freshen(wake wire.Wake) error {
	if !wake.Clock.IsZero() {
		now := unix.NsecToTimeval(wake.Clock.UnixNano())
		if err := unix.Settimeofday(&now); err != nil {
			return os.NewSyscallError("settimeofday", err)
		}
	}
	random, err := os.OpenFile("/dev/urandom", os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer random.Close()
	_, err = random.WriteString(wake.Mark)
	return errors.Join(err, unix.IoctlSetInt(int(random.Fd()), unix.RNDRESEEDCRNG, 0))
}

// join connects a port to its socket, until part is called. Closing a port makes the kernel drop what was unread.
func join(number int, mark string) (part func(), err error) {
	port, err := openPort(number)
	if err != nil {
		return nil, err
	}
	if _, err := port.WriteString(mark); err != nil {
		return nil, err
	}
	socket, err := net.Dial("unix", socketOf(number))
	if err != nil {
		return nil, err
	}
	var pumps sync.WaitGroup
	// The plain types keep io.Copy from trying splice, with which a port would ignore being closed.
	pump := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(struct{ io.Writer }{to}, struct{ io.Reader }{from}) // the studio notices the silence
	}
	pumps.Go(func() { pump(port, socket) })
	pumps.Go(func() { pump(socket, port) })
	return func() {
		_, _ = port.Close(), socket.Close()
		pumps.Wait()
	}, nil
}
