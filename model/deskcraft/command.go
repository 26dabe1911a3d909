package deskcraft

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"deskstudio/model"
)

// Command is a "command" parameter as the guest server runs it: a program with arguments, or a line for the shell.
type Command struct {
	Args   []string
	Script string
}

// ReadCommand reads the "command" and "shell" of a step or a getter, for a screen of the given size.
func ReadCommand(parameters Object, width, height int) (Command, error) {
	fill := strings.NewReplacer(
		"{SCREEN_WIDTH_HALF}", strconv.Itoa(width/2), "{SCREEN_HEIGHT_HALF}", strconv.Itoa(height/2),
		"{SCREEN_WIDTH}", strconv.Itoa(width), "{SCREEN_HEIGHT}", strconv.Itoa(height),
	).Replace
	// The server takes any true value, and tasks do say "shell": "true".
	shell := !slices.Contains([]any{nil, false, ""}, scalar(parameters["shell"]))
	var args []string
	switch command := parameters["command"].(type) {
	case string:
		if shell {
			return checked(Command{Script: fill(command)})
		}
		var err error
		if args, err = splitWords(fill(command)); err != nil {
			return Command{}, err
		}
	case []any:
		for _, word := range command {
			text, ok := word.(string)
			if !ok {
				return Command{}, fmt.Errorf("the command's word %v is not text", word)
			}
			args = append(args, fill(text))
		}
	}
	switch {
	case len(args) == 0:
		return Command{}, errors.New("there is no command")
	case shell: // Python gives the shell the first word as its script, and the rest as $0, $1 and so on
		return checked(Command{Script: args[0]})
	case len(args) == 3 && slices.Contains([]string{"bash", "sh"}, path.Base(args[0])) && (args[1] == "-c" || args[1] == "-lc"):
		return checked(Command{Script: args[2]})
	default:
		return checked(Command{Args: args})
	}
}

func scalar(value any) any {
	switch value.(type) {
	case []any, Object:
		return true
	default:
		return value
	}
}

func checked(c Command) (Command, error) {
	switch line := c.Line(); {
	case strings.TrimSpace(line) == "":
		return c, errors.New("there is no command")
	case strings.Contains(line, "{CLIENT_PASSWORD}"):
		return c, errors.New("the command needs the password of its own image's user")
	default:
		return c, nil
	}
}

// splitWords splits as Python's shlex does: quotes and backslashes count, and nothing is expanded.
func splitWords(line string) ([]string, error) {
	return shellquote.Split(line)
}

// Line is the command for a shell.
func (c Command) Line() string {
	if c.Args == nil {
		return c.Script
	}
	words := make([]string, len(c.Args))
	for i, arg := range c.Args {
		// The server expands a leading ~/, as the shell does outside quotes.
		if rest, home := strings.CutPrefix(arg, "~/"); home {
			words[i] = "~/" + model.ShellWord(rest)
		} else {
			words[i] = model.ShellWord(arg)
		}
	}
	return strings.Join(words, " ")
}
