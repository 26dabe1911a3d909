package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"deskstudio/model/internal/yamledit"
)

// MaxTaskFileSize is the most that a task.yaml may hold, also once its aliases are spelled out.
const MaxTaskFileSize = 4 << 20

// plainText is the file with \n for its line breaks and no byte-order mark.
func plainText(data []byte) (string, Problems) {
	if len(data) > MaxTaskFileSize {
		return "", Problems{{Message: fmt.Sprintf("the file is larger than %d MiB", MaxTaskFileSize>>20), Fix: "move long text into an asset"}}
	}
	if bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return "", Problems{{Line: 1, Message: "the file is in UTF-16", Fix: "save it as UTF-8"}}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(data), byteOrderMark))
	var problems Problems
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return "", Problems{{Line: i + 1, Message: "the file is not in UTF-8", Fix: "save it as UTF-8"}}
		}
		if at := strings.IndexFunc(line, yamledit.NeedsEscape); at >= 0 {
			r, _ := utf8.DecodeRuneInString(line[at:])
			problems = append(problems, Problem{
				Line: i + 1, Message: fmt.Sprintf("the line holds the invisible character %U", r),
				Fix: fmt.Sprintf(`delete it, or write it as \u%04X inside double quotes`, r),
			})
		}
	}
	return text, problems
}

// parseYAML gives the one document of text.
func parseYAML(text string) (*yaml.Node, Problems) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, Problems{{Line: 1, Message: "the file is empty", Fix: "a task starts with format: 1 and an id"}}
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, Problems{syntaxProblem(text, err)}
		case root == nil:
			root = document.Content[0]
		case document.Content[0].Value != "" || document.Content[0].Kind != yaml.ScalarNode:
			return nil, Problems{{Line: document.Line, Message: "a second YAML document starts here", Fix: "a task.yaml holds one task: remove the ---"}}
		}
	}
}

// syntaxProblem puts a line to yaml.v3's error. Its own is where the enclosing block began, or is off by one, or is missing,
// so the line is found as the first up to which the text fails in the same way.
func syntaxProblem(text string, err error) Problem {
	lines := strings.SplitAfter(text, "\n")
	low, high := 1, len(lines)
	for low < high {
		middle := (low + high) / 2
		if partial := decodeAll(strings.Join(lines[:middle], "")); partial != nil && partial.Error() == err.Error() {
			high = middle
		} else {
			low = middle + 1
		}
	}
	message := regexp.MustCompile(`^yaml: (line \d+: )?`).ReplaceAllString(err.Error(), "")
	problem := Problem{Line: low, Message: "not valid YAML: " + message + ", at " + quoted(strings.TrimSpace(lines[low-1]))}
	if strings.HasPrefix(strings.TrimLeft(lines[low-1], " "), "\t") {
		problem.Fix = "indent with spaces, not tabs"
	}
	return problem
}

func decodeAll(text string) error {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		if err := decoder.Decode(&yaml.Node{}); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// quoteBrokenText quotes each one-line value that is not YAML, such as `expr: a ? b : c`, so that the rest of the file
// can still be checked. It reports each with its fix.
func quoteBrokenText(text string) (string, Problems) {
	entry := regexp.MustCompile(`^( *(?:- +)?)(\w+:) +(\S.*?)\s*$`)
	indentOf := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	var problems Problems
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		found := entry.FindStringSubmatch(lines[i])
		if found == nil {
			continue
		}
		at, lead, key, value := i, found[1], found[2], found[3]
		continued := false
		for value[0] != '#' && i+1 < len(lines) && (indentOf(lines[i+1]) > len(lead) || strings.TrimSpace(lines[i+1]) == "") {
			i++
			next := strings.TrimSpace(lines[i])
			continued = continued || next != "" && next[0] != '#'
		}
		collection := strings.ContainsAny(value[:1], "[{") && key != "expr:" && key != "say:"
		alias := value[0] == '*' && strings.Contains(text, "&"+strings.Fields(value)[0][1:])
		if continued || collection || alias || decodeAll("key: "+value) == nil {
			continue
		}
		message := "YAML cannot read " + quoted(value) + " as plain text"
		if value[0] == '!' {
			message = tagMessage
		}
		problems = append(problems, Problem{Line: at + 1, Column: len(lead) + 1, Message: message, Fix: blockFix(key, value)})
		lines[at] = lead + key + " " + strconv.Quote(value)
	}
	return strings.Join(lines, "\n"), problems
}

// aliases measures a file as it would be with its aliases spelled out.
type aliases struct {
	sizes map[*yaml.Node]int
	used  map[*yaml.Node]bool
}

// size is past MaxTaskFileSize for a node that is too large, or holds itself.
func (a aliases) size(n *yaml.Node) int {
	if n.Alias != nil {
		n = n.Alias
		a.used[n] = true
	}
	if size, ok := a.sizes[n]; ok {
		return size
	}
	if n.Anchor != "" {
		a.sizes[n] = MaxTaskFileSize + 1
	}
	size := 1 + len(n.Value)
	for _, child := range n.Content {
		size = min(size+a.size(child), MaxTaskFileSize+1)
	}
	if n.Anchor != "" {
		a.sizes[n] = size
	}
	return size
}
