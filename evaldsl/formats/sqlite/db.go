package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"modernc.org/libc"
	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"deskstudio/evaldsl/reader"
)

const (
	maxValue = 32 << 20
	// maxHeap is for all open databases together. It stops a query that sorts endless rows before its time is up.
	maxHeap = 3 * MaxSize
)

// DB is an open database. It is for one goroutine, and must be closed.
type DB struct {
	pool    *sql.DB
	conn    *sql.Conn
	refused error // why the authorizer stopped the last statement
}

// Open is Load and then Image.Open.
func Open(in *reader.Input) (*DB, error) {
	image, err := Load(in)
	if err != nil {
		return nil, err
	}
	return image.Open(in.Context)
}

var limitHeap = sync.OnceFunc(func() {
	tls := libc.NewTLS()
	defer tls.Close()
	on := libc.NewVaList(int32(1))
	defer libc.Xfree(tls, on)
	lib.Xsqlite3_config(tls, lib.SQLITE_CONFIG_MEMSTATUS, on) // the limit holds only where memory is counted
	lib.Xsqlite3_hard_heap_limit64(tls, maxHeap)
})

// Open gives a database of its own to the caller.
func (image Image) Open(ctx context.Context) (_ *DB, err error) {
	limitHeap()
	db := &DB{}
	if db.pool, err = sql.Open("sqlite", ":memory:?_defensive=1&_pragma=temp_store(memory)&_pragma=trusted_schema(0)&_pragma=cell_size_check(1)"); err != nil {
		return nil, err
	}
	if db.conn, err = db.pool.Conn(ctx); err == nil {
		err = db.fill(image)
	}
	if err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot be opened as a database: %w", err)
	}
	return db, nil
}

func (db *DB) fill(image Image) error {
	if _, err := driver.Limit(db.conn, lib.SQLITE_LIMIT_LENGTH, maxValue); err != nil {
		return err
	}
	return db.conn.Raw(func(conn any) error {
		if err := conn.(interface{ Deserialize([]byte) error }).Deserialize(image); err != nil {
			return err
		}
		return conn.(driver.AuthorizerRegisterer).RegisterAuthorizer(db.authorize)
	})
}

// Close frees the database.
func (db *DB) Close() {
	if db.conn != nil {
		_ = db.conn.Close() // nothing was written
	}
	_ = db.pool.Close()
}

// unsteady are the functions whose answer may depend on the clock, the time zone, chance or the build.
var unsteady = []string{
	"random", "randomblob", "date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff",
	"current_date", "current_time", "current_timestamp", "load_extension",
}

var errNotSelect = errors.New("only SELECT is allowed")

func (db *DB) authorize(action driver.AuthorizerActionCode, _, name, _, _ string) driver.AuthorizerReturnCode {
	switch action {
	case driver.AuthSelect, driver.AuthRead, driver.AuthRecursive:
		return driver.AuthorizerOK
	case driver.AuthFunction:
		if name = strings.ToLower(name); !slices.Contains(unsteady, name) && !strings.HasPrefix(name, "sqlite_") {
			return driver.AuthorizerOK
		}
		db.refused = fmt.Errorf("%s() is not allowed, as its answer may differ from one time to the next", name)
	default:
		db.refused = errNotSelect
	}
	return driver.AuthorizerDeny
}
