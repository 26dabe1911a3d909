// Package database reads a SQLite file as tables, and answers queries on it. It imports facts, fault, sqlite and reader.
package database

import (
	"context"
	"encoding/hex"
	"fmt"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/formats/sqlite"
	"deskstudio/evaldsl/reader"
)

// Database is a SQLite file, with what its log has committed.
type Database struct {
	Tables map[string]*Table `expr:"tables" help:"The tables, by name."`
	_      facts.Method      `expr:"query" help:"The rows of a SELECT, each by column name. Further arguments fill its ? marks. Functions of the clock, of dates and of chance are refused."`
	_      facts.Method      `expr:"value" help:"As query, but the first column of the first row."`

	image sqlite.Image
}

// Table is a table.
type Table struct {
	Columns facts.Lazy[[]string]         `expr:"columns" help:"The names of the columns, in order."`
	Rows    facts.Lazy[[]map[string]any] `expr:"rows" help:"The rows in stored order, each by column name. A blob is its bytes in lower-case hex."`
}

// Reader is sqlite(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "sqlite", Format: "a SQLite database", Extensions: []string{".sqlite", ".sqlite3", ".db"},
		Detect: sqlite.Detect, Siblings: []string{sqlite.WAL},
		Help:    "A SQLite database, with what its write-ahead log has committed.",
		Example: `sqlite("~/garden.db").value("select count(*) from plants where height > ?", 0.5) == 1`,
	}, read)
}

func read(in *reader.Input) (*Database, error) {
	image, err := sqlite.Load(in)
	if err != nil {
		return nil, err
	}
	in.Weight += 4 * int64(len(image))
	d := &Database{Tables: map[string]*Table{}, image: image}
	// A virtual table's rows are in the tables that back it.
	names, err := image.Query(in.Context, `select name from sqlite_schema where type = 'table' and rootpage > 0 and name not glob 'sqlite_*'`)
	if err != nil {
		return nil, err
	}
	for _, row := range names.Rows {
		all := "select * from " + sqlite.Quote(row.Text(0))
		d.Tables[row.Text(0)] = &Table{
			Rows: facts.NewLazy(func() ([]map[string]any, error) { return d.Query(context.Background(), all+" not indexed") }),
			Columns: facts.NewLazy(func() ([]string, error) {
				result, err := image.Query(context.Background(), all+" limit 0")
				if err != nil {
					return nil, err
				}
				return result.Columns, nil
			}),
		}
	}
	return d, nil
}

// Query gives rows by column name.
func (d *Database) Query(ctx context.Context, query string, args ...any) ([]map[string]any, error) {
	result, err := d.image.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	records := make([]map[string]any, len(result.Rows))
	for i, row := range result.Rows {
		records[i] = make(map[string]any, len(row))
		for j, name := range result.Columns {
			records[i][name] = plain(row[j])
		}
		if len(records[i]) < len(row) {
			return nil, fault.Undecided(fmt.Errorf("two of the columns %q have one name; tell them apart with AS", result.Columns))
		}
	}
	return records, nil
}

// Value gives the first column of the first row.
func (d *Database) Value(ctx context.Context, query string, args ...any) (any, error) {
	result, err := d.image.Query(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	if len(result.Rows) == 0 {
		return nil, fault.Absent("the query gives no row")
	}
	return plain(result.Rows[0][0]), nil
}

func plain(value any) any {
	switch v := value.(type) {
	case int64:
		return int(v)
	case []byte:
		return hex.EncodeToString(v)
	}
	return value
}
