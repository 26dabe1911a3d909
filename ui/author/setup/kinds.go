package setup

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/ui/theme"
)

// kind is how one kind of step is named, explained and filled in.
type kind struct {
	name, help string
	verb       string // heads its row
	icon       theme.Icon
	fields     []field
}

func kindOf(k model.SetupKind) kind {
	guestPath := func(label, example string) field {
		return field{label: label, example: example, value: func(s *draft) *string { return &s.Path }, choices: knownPaths}
	}
	window := field{label: "Window", example: "part of its title, or its class", value: func(s *draft) *string { return &s.Window }}
	app := field{label: "App", example: "calc", value: func(s *draft) *string { return &s.App }, choices: appIDs, optional: true}
	command := field{label: "Command", example: "git init ~/project", value: func(s *draft) *string { return &s.Command }, rows: 5}

	switch k {
	case model.SetupCopy:
		from := field{label: "Asset", example: "assets/orders.xlsx", value: func(s *draft) *string { return &s.From }, choices: assetPaths}
		return kind{"Copy an asset", "Puts one of the task's files or folders on the desktop.", "Copy", theme.IconCopy,
			[]field{from, guestPath("To", "~/Documents/orders.xlsx")}}
	case model.SetupWrite:
		text := field{label: "Text", value: func(s *draft) *string { return &s.Text }, rows: 6, optional: true}
		return kind{"Write a file", "Makes a file that holds exactly this text.", "Write", theme.IconNote,
			[]field{guestPath("File", "~/notes.txt"), text}}
	case model.SetupMkdir:
		return kind{"Make a folder", "Makes a folder, and those above it.", "Make folder", theme.IconFolder,
			[]field{guestPath("Folder", "~/Documents/Reports")}}
	case model.SetupRemove:
		return kind{"Remove a path", "Deletes a file, or a folder and all in it, on the desktop.", "Remove", theme.IconDelete,
			[]field{guestPath("File or folder", "~/Documents/old.txt")}}
	case model.SetupOpen:
		app.example = "the app for that kind of file"
		return kind{"Open a document", "Opens a file, and waits until its window takes input.", "Open", theme.IconFile,
			[]field{guestPath("File", "~/Documents/orders.xlsx"), app}}
	case model.SetupLaunch:
		command.rows, command.optional, command.example, window.optional = 0, true, "xterm", true
		command.label, window.label = "Or a command", "The command's window"
		return kind{"Launch a program", "Starts an app or a command, waits for its window and leaves it running.", "Launch", theme.IconPlay,
			[]field{app, command, window}}
	case model.SetupRun:
		return kind{"Run a command", "Runs in the desktop's shell, from the home. Any exit status but 0 is an error.", "Run", theme.IconTerminal,
			[]field{command}}
	case model.SetupTabs:
		urls := field{label: "Addresses, one a line", example: "file:///home/user/site/index.html", value: func(s *draft) *string { return &s.urls }, rows: 5}
		return kind{"Open browser tabs", "Opens the browser with a tab for each address.", "Browse", theme.IconGlobe, []field{urls}}
	case model.SetupFocus:
		return kind{"Focus a window", "Raises a window and gives it the keyboard.", "Focus", theme.IconWindow, []field{window}}
	case model.SetupClose:
		return kind{"Close a window", "Closes a window as its close button does.", "Close", theme.IconClose, []field{window}}
	case model.SetupKeys:
		keys := field{label: "Keys", example: "ctrl+home", value: func(s *draft) *string { return &s.Keys }}
		return kind{"Press keys", "Presses keys together in the focused window.", "Press", theme.IconKeyboard, []field{keys}}
	case model.SetupSave:
		return kind{"Save a document", "Has the app save an open document, and waits for the write.", "Save", theme.IconSave,
			[]field{guestPath("Open document", "~/Documents/orders.xlsx")}}
	case model.SetupWait:
		expr := field{label: "Until", example: `exists("~/Documents/report.pdf")`, value: func(s *draft) *string { return &s.Expr }, rows: 4}
		return kind{"Wait for a condition", "Waits until an expression of the check language is true.", "Wait for", theme.IconBusy, []field{expr}}
	default:
		return kind{name: string(k), verb: string(k), icon: theme.IconCircle}
	}
}

// rowText is a step in two short lines.
func rowText(step model.SetupStep) (title, detail string) {
	k := kindOf(step.Kind)
	switch {
	case step.Path != "" && step.App != "":
		return k.verb + " " + path.Base(step.Path), step.Path + " in " + step.App
	case step.Path != "":
		return k.verb + " " + path.Base(step.Path), step.Path
	case slices.Contains(model.ImportedKinds, step.Kind):
		return k.name, step.String()
	default:
		return k.name, cmp.Or(step.App, step.Command, step.Window, step.Keys, step.Expr, strings.Join(step.URLs, ", "))
	}
}
