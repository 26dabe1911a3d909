package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"

	"deskstudio/evaldsl/documents/spreadsheet"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/formats/opc"
)

const (
	// maxCalculated bounds the formulas of a workbook that is calculated, and so how deep excelize can recurse.
	maxCalculated = 50_000
	calculateTime = 10 * time.Second
	scratchSheet  = "calculator scratch"
)

// calculator computes the formulas that a file stores no value for, as libraries write them.
// It opens the file again with excelize, when the first such value is asked for.
type calculator struct {
	file     []byte
	formulas int
	pending  bool // some formula has no stored value
	rewrites []rewrite

	mu       sync.Mutex
	workbook *excelize.File
	broken   error
}

// rewrite is a formula that excelize is given in place of the file's.
type rewrite struct {
	sheet, formula string
	at             spreadsheet.Ref
}

func (c *calculator) rewrite(sheet string, at spreadsheet.Ref, formula string) {
	if c.formulas <= maxCalculated {
		c.rewrites = append(c.rewrites, rewrite{sheet, formula, at})
	}
}

var volatileCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(NOW|TODAY|RAND|RANDBETWEEN|RANDARRAY)\(`)
})

// note counts a formula, and gives the cell's value: the stored one, or one to be calculated.
func (c *calculator) note(sheet string, cell spreadsheet.Cell) any {
	c.formulas++
	at, formula := cell.At, cell.Formula
	if (strings.Contains(formula, "NOW(") || strings.Contains(formula, "TODAY(") || strings.Contains(formula, "RAND")) && volatileCall().MatchString(formula) {
		// The same file must always give the same verdict, so this cell cannot be calculated, nor can those that use it.
		c.rewrite(sheet, at, "CLOCKORCHANCE()")
	}
	if cell.Value != nil {
		return cell.Value
	}
	c.pending = true
	return facts.NewLazy(func() (any, error) {
		value, err := c.calculate(sheet, at.String())
		if err != nil {
			return nil, fmt.Errorf("the formula in %s!%v has no stored value, and cannot be calculated: %w", sheet, at, err)
		}
		return value, nil
	})
}

func (c *calculator) calculate(sheet, cell string) (any, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.broken != nil {
		return nil, c.broken
	}
	type answer struct {
		value any
		err   error
	}
	answered := make(chan answer, 1)
	go func() { // excelize cannot be interrupted, so one that takes too long is left behind, and never asked again
		defer func() {
			if cause := recover(); cause != nil {
				answered <- answer{err: fmt.Errorf("%v", cause)}
			}
		}()
		value, err := c.typed(sheet, cell)
		answered <- answer{value, err}
	}()
	select {
	case a := <-answered:
		return a.value, a.err
	case <-time.After(calculateTime):
		c.broken = fmt.Errorf("calculating takes more than %v", calculateTime)
		return nil, c.broken
	}
}

func (c *calculator) open() error {
	if c.formulas > maxCalculated {
		return fmt.Errorf("the workbook has more than %d formulas", maxCalculated)
	}
	archive, err := opc.NewArchive(bytes.NewReader(c.file), int64(len(c.file)))
	for i := 0; err == nil && i < len(archive.Files); i++ {
		err = archive.Admit(archive.Files[i]) // excelize inflates every part
	}
	if err != nil {
		return fmt.Errorf("the file %w", err)
	}
	// With equal limits, no part is written to a temporary file.
	workbook, err := excelize.OpenReader(bytes.NewReader(c.file), excelize.Options{UnzipSizeLimit: opc.MaxTotalSize, UnzipXMLSizeLimit: opc.MaxTotalSize})
	if err != nil {
		return err
	}
	_, err = workbook.NewSheet(scratchSheet)
	for i := 0; err == nil && i < len(c.rewrites); i++ {
		err = workbook.SetCellFormula(c.rewrites[i].sheet, c.rewrites[i].at.String(), c.rewrites[i].formula)
	}
	if err == nil {
		c.workbook = workbook
	}
	return err
}

// typed calculates a cell. excelize answers in text, so whether "170" is a number takes a second question.
func (c *calculator) typed(sheet, cell string) (any, error) {
	if c.workbook == nil {
		if err := c.open(); err != nil {
			return nil, err
		}
	}
	raw := excelize.Options{RawCellValue: true}
	text, err := c.workbook.CalcCellValue(sheet, cell, raw)
	if err != nil {
		return nil, err
	}
	number, err := strconv.ParseFloat(text, 64)
	numeric := err == nil
	if !numeric && text != "TRUE" && text != "FALSE" {
		return text, nil
	}
	question := fmt.Sprintf("TYPE('%s'!%s)", strings.ReplaceAll(sheet, "'", "''"), cell)
	err = c.workbook.SetCellFormula(scratchSheet, "A1", question)
	kind, askErr := c.workbook.CalcCellValue(scratchSheet, "A1", raw)
	switch {
	case err != nil || askErr != nil:
		return nil, errors.Join(err, askErr)
	case kind == "2": // text
		return text, nil
	case !numeric:
		return text == "TRUE", nil
	}
	return number, nil
}
