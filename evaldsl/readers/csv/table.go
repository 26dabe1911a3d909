package csv

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"deskstudio/evaldsl/facts"
)

// Table is a CSV file. Its fields are text, so 000170 stays as it is.
type Table struct {
	Rows      [][]string `expr:"rows" help:"Every row that is not empty, the header too, as a list of texts without the spaces around them."`
	Delimiter string     `expr:"delimiter" fact:"incidental" help:"What separates the fields: a comma, a semicolon, a tab or a bar."`

	_ facts.Method `expr:"header" help:"The first row."`
	_ facts.Method `expr:"records" help:"The rows below the header, each as a map from heading to text."`
	_ facts.Method `expr:"column" help:"The texts under a heading."`
	_ facts.Method `expr:"numbers" help:"The numbers under a heading. A field that is not plainly a number fails the check, and is named."`
}

// Header is the first row, without the empty fields at its end. Every field below must have a heading of its own.
func (t *Table) Header() ([]string, error) {
	if len(t.Rows) == 0 {
		return nil, nil
	}
	header := filled(t.Rows[0])
	for i, row := range t.Rows {
		if n := len(filled(row)); n > len(header) {
			return nil, fmt.Errorf("row %d has %d fields, and the first row, %s, only %d: is that a title above the header? Then use rows", i+1, n, facts.Brief(header), len(header))
		}
	}
	seen := map[string]bool{}
	for _, heading := range header {
		if seen[heading] && heading != "" {
			return nil, fmt.Errorf("the heading %q is there twice: use rows", heading)
		}
		seen[heading] = true
	}
	return header, nil
}

func filled(row []string) []string {
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}

func field(row []string, i int) string {
	if i < len(row) {
		return row[i]
	}
	return ""
}

// Records is the rows below the header.
func (t *Table) Records() ([]map[string]string, error) {
	header, err := t.Header()
	if err != nil || header == nil {
		return nil, err
	}
	if len(header)*len(t.Rows) > 2*maxFields {
		return nil, fmt.Errorf("its records are past the limit of %d fields", 2*maxFields)
	}
	records := make([]map[string]string, len(t.Rows)-1)
	for i, row := range t.Rows[1:] {
		records[i] = make(map[string]string, len(header))
		for j, heading := range header {
			if heading != "" {
				records[i][heading] = field(row, j)
			}
		}
	}
	return records, nil
}

// Column is the texts under a heading.
func (t *Table) Column(heading string) ([]string, error) {
	header, err := t.Header()
	if err != nil {
		return nil, err
	}
	at := slices.Index(header, heading)
	if at < 0 {
		present := map[string]any{}
		for _, name := range header {
			present[name] = nil
		}
		return nil, fmt.Errorf("the header %w", &facts.Missing{In: present, Key: heading})
	}
	texts := make([]string, len(t.Rows)-1)
	for i, row := range t.Rows[1:] {
		texts[i] = field(row, at)
	}
	return texts, nil
}

// Numbers is Column as numbers. A decimal comma is read where it cannot be a separator of thousands.
func (t *Table) Numbers(heading string) ([]float64, error) {
	texts, err := t.Column(heading)
	commas := slices.ContainsFunc(texts, func(text string) bool {
		_, decimals, found := strings.Cut(text, ",")
		return found && len(decimals) < 3
	})
	numbers := make([]float64, len(texts))
	for i, text := range texts {
		plain := text
		if commas {
			plain = strings.Replace(strings.ReplaceAll(text, ".", "?"), ",", ".", 1)
		}
		n, err := strconv.ParseFloat(plain, 64)
		if numbers[i] = n; err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
			return nil, fmt.Errorf("under %q, row %d holds %q, which is not plainly a number: use column to read it as text", heading, i+2, text)
		}
	}
	return numbers, err
}
