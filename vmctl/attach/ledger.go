package attach

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"deskstudio/model"
)

// ledger is what all of a user's studios know of one desktop: who has it, and whether it has been used. It goes by the
// guest server's address, so that a second name for the desktop changes nothing. An agent has no way to it.
type ledger struct{ path string }

func newLedger(folder, server string) ledger {
	if onLoopback(server) {
		_, server, _ = net.SplitHostPort(server)
	}
	return ledger{filepath.Join(folder, string(model.HashOf([]byte(strings.ToLower(server)))[:16]))}
}

var errInUse = errors.New("the attached desktop is in use; stop it, or wait for its episode to end")

// tryLock's lock also ends with the process.
func (l ledger) tryLock() (unlock func(), err error) {
	lock, held := flock.New(l.path+".lock"), false
	if err = os.MkdirAll(filepath.Dir(l.path), 0o700); err == nil {
		held, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("reserving the attached desktop: %w", err)
	case !held:
		return nil, errInUse
	}
	return func() { _ = lock.Unlock() }, nil
}

func (l ledger) lock(ctx context.Context, waiting func()) (unlock func(), err error) {
	if unlock, err = l.tryLock(); errors.Is(err, errInUse) {
		waiting()
	}
	for errors.Is(err, errInUse) {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(100 * time.Millisecond):
			unlock, err = l.tryLock()
		}
	}
	return unlock, err
}

func (l ledger) used() bool {
	_, err := os.Stat(l.path + ".used")
	return !errors.Is(err, fs.ErrNotExist)
}

func (l ledger) markUsed() error { return model.WriteFileAtomic(l.path+".used", nil) }

func (l ledger) markFresh() error {
	unlock, err := l.tryLock()
	if err != nil {
		return err
	}
	defer unlock()
	return os.RemoveAll(l.path + ".used")
}
