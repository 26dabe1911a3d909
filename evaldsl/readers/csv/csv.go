// Package csv reads tables of delimited text. It imports facts and reader.
package csv

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"deskstudio/evaldsl/reader"
)

const maxFields = 2_000_000

// Reader is csv(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "csv",
		Format:     "a CSV table",
		Extensions: []string{".csv", ".tsv"},
		Help:       "A table of text, separated by commas, semicolons, tabs or bars.",
		Example:    `csv("~/prices.csv").header == ["Item", "Price"] and sum(csv("~/prices.csv").numbers("Price")) > 0`,
	}, read)
}

func read(in *reader.Input) (*Table, error) {
	data, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	text, err := reader.UTF8(data)
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, errors.New("is not a CSV table: it is not text, or is UTF-16 with no byte order mark")
	}
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 && !bytes.Contains(data, []byte("\uFFFD")) {
		return nil, fmt.Errorf("is not UTF-8 on line %d: save it with that character set", bytes.Count(text[:at], []byte("\n"))+1)
	}
	return parse(strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), "\r", "\n"))
}

func parse(text string) (*Table, error) {
	t := &Table{}
	if first, _, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") { // Excel's hint
		t.Delimiter, text = first[4:], text[len(first):]
	} else {
		t.Delimiter = delimiter(text)
	}
	if strings.Count(text, t.Delimiter)+strings.Count(text, "\n") > maxFields {
		return nil, fmt.Errorf("is past the limit of %d fields", maxFields)
	}
	width := 0
	for r := newReader(text, t.Delimiter); ; {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			for i, row := range t.Rows { // a delimiter at the end of every line adds no column
				t.Rows[i] = row[:min(len(row), width)]
			}
			return t, nil
		} else if err != nil {
			return nil, fmt.Errorf("is not a well-formed CSV table, or is cut short: %w", err)
		}
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		if n := len(filled(row)); n > 0 {
			t.Rows, width = append(t.Rows, row), max(width, n)
		}
	}
}

func newReader(text, delimiter string) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = rune(delimiter[0]), -1, delimiter != "\t"
	return r
}

// delimiter picks the one that gives most of the first rows the same number of fields, and of equals the rarest in prose.
func delimiter(text string) string {
	best, bestScore := ",", [2]int{}
	for _, candidate := range []string{"\t", ";", ",", "|"} {
		r, counts := newReader(text[:min(len(text), 1<<16)], candidate), map[int]int{}
		for range 50 {
			row, err := r.Read()
			if err != nil || len(row) < 2 {
				continue
			}
			counts[len(row)]++
			if score := [2]int{counts[len(row)], len(row)}; slices.Compare(score[:], bestScore[:]) > 0 {
				best, bestScore = candidate, score
			}
		}
	}
	return best
}
