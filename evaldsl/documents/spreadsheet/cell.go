package spreadsheet

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"

	"deskstudio/evaldsl/facts"
)

// Get is the cell's value, calculated if need be.
func (c *Cell) Get() (any, error) {
	if pending, ok := c.Value.(facts.Lazy[any]); ok {
		return pending.Get()
	}
	return c.Value, nil
}

// Filled reports whether the cell holds a value or a formula.
func (c *Cell) Filled() bool { return c.Value != nil || c.Formula != "" }

// Address is where the cell is.
func (c *Cell) Address() string { return c.At.String() }

// IncidentalField says that the font of Asian and complex scripts is incidental:
// LibreOffice saves the font that it found for them on the machine, in place of the cell's own.
func (c *Cell) IncidentalField(name string) bool {
	text, _ := c.Value.(string)
	return name == "font" && strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxLatin1 && (unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) ||
			r >= 0x3000 && r <= 0x303f || r >= 0xff00 && r <= 0xffef) // their punctuation
	})
}

// Epoch is the day whose serial number is 0, for dates from March 1900 on.
func Epoch(date1904 bool) time.Time {
	if date1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

// Date is the cell's number as a date, with the time of day if it has one.
func (c *Cell) Date() (string, error) {
	const lastDay = 2958465 // 9999-12-31
	value, err := c.Get()
	if err != nil {
		return "", err
	}
	days, ok := facts.Number(value)
	if !ok || !(math.Abs(days) <= lastDay) {
		return "", fmt.Errorf("%s is not a date", facts.Brief(value))
	}
	at := time.Unix(Epoch(c.Date1904).Unix()+int64(math.Round(days*86400)), 0).UTC()
	return strings.TrimSuffix(at.Format(time.DateTime), " 00:00:00"), nil
}

// same is a quick test that never takes different cells for the same.
func (c *Cell) same(other *Cell) bool {
	if c.Formula != other.Formula || c.Style != other.Style && *c.Style != *other.Style {
		return false
	}
	switch c.Value.(type) {
	case nil, float64, string, bool:
		return c.Value == other.Value
	}
	return false
}
