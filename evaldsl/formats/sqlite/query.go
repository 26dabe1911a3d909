package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	driver "modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"deskstudio/evaldsl/fault"
)

// The limits of one query.
const (
	MaxTime   = 20 * time.Second
	MaxValues = 2_000_000
	MaxBytes  = MaxSize // of its text and blobs
)

var errTime = fmt.Errorf("broke a limit: a query took more than %v", MaxTime)

// Row holds nil, int64, float64, string and []byte values, as they are stored.
type Row []any

// Int is a column as a whole number, or 0.
func (r Row) Int(i int) int64 { n, _ := r[i].(int64); return n }

// Text is a column as text, or "".
func (r Row) Text(i int) string { s, _ := r[i].(string); return s }

// Blob is a column as bytes, or nil.
func (r Row) Blob(i int) []byte { b, _ := r[i].([]byte); return b }

// Result is what a query gave.
type Result struct {
	Columns []string
	Rows    []Row
}

// Query runs a SELECT, with args for its ? marks. Its errors read on from the file's name.
func (db *DB) Query(parent context.Context, query string, args ...any) (*Result, error) {
	ctx, cancel := context.WithTimeoutCause(parent, MaxTime, errTime)
	defer cancel()
	db.refused = nil
	result, err := db.query(ctx, query, args)
	var failure *driver.Error
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case db.refused != nil:
		return nil, fault.Undecided(db.refused) // the query's fault, whatever the state
	case !errors.As(err, &failure):
		return nil, err
	case failure.Code() == lib.SQLITE_NOMEM || failure.Code() == lib.SQLITE_TOOBIG:
		return nil, fmt.Errorf("broke a limit: %w", err)
	case failure.Code()&0xff == lib.SQLITE_CORRUPT || failure.Code() == lib.SQLITE_NOTADB:
		return nil, fmt.Errorf("is damaged: %w", err)
	}
	return nil, fmt.Errorf("cannot answer the query: %w", err)
}

func (db *DB) query(ctx context.Context, query string, args []any) (*Result, error) {
	result := &Result{}
	err := db.conn.Raw(func(conn any) error {
		columns, err := conn.(interface {
			ColumnInfo(string) ([]driver.ColumnInfo, error)
		}).ColumnInfo(query)
		for _, column := range columns {
			result.Columns = append(result.Columns, column.Name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(result.Columns) == 0 {
		return nil, fault.Undecided(errNotSelect)
	}
	rows, err := db.conn.QueryContext(ctx, wrap(query, len(result.Columns)), args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	return result, result.scan(rows)
}

// wrap has all the work done before the first row, as the driver cannot be interrupted after it. The plus signs hide
// the columns' declared types, for which the driver would replace a date's text with a time.
func wrap(query string, columns int) string {
	names := make([]string, columns)
	for i := range names {
		names[i] = fmt.Sprint("c", i)
	}
	return fmt.Sprintf("WITH \"all rows\"(%s) AS MATERIALIZED (SELECT * FROM (%s\n) LIMIT %d) SELECT +%s FROM \"all rows\"",
		strings.Join(names, ","), strings.TrimRight(query, "; \t\r\n"), MaxValues/columns+1, strings.Join(names, ",+"))
}

func (r *Result) scan(rows *sql.Rows) error {
	size, targets := 0, make([]any, len(r.Columns))
	for rows.Next() {
		row := make(Row, len(targets))
		for i := range row {
			targets[i] = &row[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i := range row {
			size += len(row.Text(i)) + len(row.Blob(i))
		}
		if r.Rows = append(r.Rows, row); len(r.Rows)*len(row) > MaxValues || size > MaxBytes {
			return fmt.Errorf("broke a limit: a query gave more than %d values or %d MB", MaxValues, MaxBytes>>20)
		}
	}
	return rows.Err()
}

// Quote writes a table's or a column's name for a query.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// Query opens the image for one query.
func (image Image) Query(ctx context.Context, query string, args ...any) (*Result, error) {
	db, err := image.Open(ctx)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return db.Query(ctx, query, args...)
}
