// Package command reads what a shell command prints on a desktop. It imports model and reader.
package command

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// Output is what a command did.
type Output struct {
	Stdout string `expr:"stdout" help:"Standard output, exactly, with its last newline."`
	Stderr string `expr:"stderr" help:"Standard error, exactly."`
	Code   int    `expr:"code" help:"The exit status."`
}

// Run is run(command).
func Run() *reader.Reader {
	return readerOf(model.ReadingRun,
		"A shell command that looks only at the state's files. It runs on a throw-away desktop.",
		`run("wc -l < ~/notes.txt").stdout == "2\n"`)
}

// Live is live(command).
func Live() *reader.Reader {
	return readerOf(model.ReadingLive,
		"A shell command that needs the running desktop. Its answer exists only if it was captured.",
		`live("pgrep -x soffice.bin").code != 0`)
}

func readerOf(kind model.ReadingKind, help, example string) *reader.Reader {
	return reader.New(reader.Spec{
		Name: string(kind), Param: "command", Subject: reader.Text, Help: help, Example: example,
		Readings: func(command string) []model.ReadingKey { return []model.ReadingKey{{Kind: kind, Arg: command}} },
	}, func(in *reader.Input) (*Output, error) {
		r, err := in.Reading(model.ReadingKey{Kind: kind, Arg: in.Arg})
		return &Output{Stdout: string(r.Stdout), Stderr: string(r.Stderr), Code: r.Code}, err
	})
}
