package server

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"sync"
	"syscall"
	"time"

	"deskstudio/model"
	"deskstudio/vmctl/guest/wire"
)

// settled is how old a file's last change must be before its hash is kept. The kernel stamps files with a
// coarse clock, so a second write just after the first may leave every part of the identity as it was.
const settled = 250 * time.Millisecond

// identity differs after any write: no program can set a file's change time.
type identity struct {
	device, inode uint64
	size          int64
	changed       syscall.Timespec
}

func identityOf(info fs.FileInfo) identity {
	stat := info.Sys().(*syscall.Stat_t)
	return identity{stat.Dev, stat.Ino, stat.Size, stat.Ctim}
}

type hashed struct {
	identity identity
	hash     model.Hash
}

type hashCache struct {
	mu     sync.Mutex
	byPath map[string]hashed
}

// of gives the hash of a file, and the size of what was hashed.
func (c *hashCache) of(ctx context.Context, path string, info fs.FileInfo) (model.Hash, int64, error) {
	c.mu.Lock()
	known, ok := c.byPath[path]
	c.mu.Unlock()
	if ok && known.identity == identityOf(info) {
		return known.hash, info.Size(), nil
	}

	began := time.Now()
	file, info, err := openRegular(path)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	sum := sha256.New()
	size, err := io.Copy(sum, io.LimitReader(file, info.Size()))
	if err != nil {
		return "", 0, err
	}
	hash, id := model.Hash(hex.EncodeToString(sum.Sum(nil))), identityOf(info)
	if size == id.size && began.Sub(time.Unix(id.changed.Unix())) > settled {
		c.keep(path, hashed{id, hash})
	}
	return hash, size, nil
}

func (c *hashCache) keep(path string, h hashed) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byPath == nil || len(c.byPath) > 2*wire.MaxEntries {
		c.byPath = map[string]hashed{}
	}
	c.byPath[path] = h
}

func isAbsence(err error) bool { return errors.Is(err, model.ErrAbsent) }
