package sidebyside

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// mostText is the largest file that is shown as lines.
const mostText = 16 << 20

// Line is a line of text. Its number is from 1, and zero where that side has none.
type Line struct {
	Number int
	Text   string
}

// LinePair is a row of a diff. One with no line on either side stands for lines that are left out, being the same.
type LinePair struct {
	Before, After Line
	Changed       bool
}

// text is the file's own text, or else that of its document, or else nothing.
func (v version) text(ctx context.Context) []byte {
	if v.entry.Kind == model.KindFile && v.entry.Size <= mostText && v.source.Reader != "pdf" {
		if content, err := v.state.Open(v.entry.Path); err == nil {
			defer content.Close()
			data, readErr := io.ReadAll(content)
			if data, err = reader.UTF8(data); readErr == nil && err == nil && bytes.IndexByte(data, 0) < 0 {
				return data
			}
		}
	}
	if v.document == nil || facts.KindOf(v.document) != facts.KindStruct || facts.FieldOf(reflect.TypeOf(v.document), "text") == nil {
		return nil
	}
	value, _ := facts.Member(ctx, v.document, "text") // a document whose text cannot be read still has its facts
	if text, _ := value.(string); text != "" {
		return []byte(strings.TrimSuffix(text, "\n") + "\n")
	}
	return nil
}

// pairLines puts each run of removed lines beside the added ones that follow it.
func pairLines(before, after []byte) (rows []LinePair) {
	_, hunks, _ := strings.Cut(string(diff.Diff("before", before, "after", after)), "+++ after\n")
	var was, is, free int // the next line of each side, and the first row that an added line can go beside
	var last *Line
	for line := range strings.Lines(hunks) {
		text := strings.TrimSuffix(line[1:], "\n")
		switch line[0] {
		case '@':
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &was, new(int), &is) // as diff writes it
			if len(rows) > 0 || was > 1 {
				rows = append(rows, LinePair{})
			}
			free = len(rows)
		case ' ':
			rows = append(rows, LinePair{Before: Line{was, text}, After: Line{is, text}})
			was, is, free, last = was+1, is+1, len(rows), nil
		case '-':
			rows = append(rows, LinePair{Before: Line{was, text}, Changed: true})
			was, last = was+1, &rows[len(rows)-1].Before
		case '+':
			if free == len(rows) {
				rows = append(rows, LinePair{Changed: true})
			}
			rows[free].After = Line{is, text}
			is, free, last = is+1, free+1, &rows[free].After
		default: // the line before has no line end
			if last != nil {
				last.Text += NoLineEnd
			}
		}
	}
	return rows
}

// NoLineEnd follows a changed line that ends its file without a line end.
const NoLineEnd = "  (no line end)"
