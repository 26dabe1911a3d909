package suite

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/templates"
)

// steps converts a config, and says how many steps each entry became.
func (c *conversion) steps(config []deskcraft.Step) (steps []model.SetupStep, counts []int) {
	for _, entry := range config {
		converted, ok := c.step(entry)
		if !ok {
			text, _ := deskcraft.Encode(entry) // it was JSON
			converted = []model.SetupStep{{Kind: model.SetupForeign, Text: string(text)}}
		}
		steps, counts = append(steps, converted...), append(counts, len(converted))
	}
	return steps, counts
}

// knownParameters has, for each type of step, the parameters that its conversion takes into account.
var knownParameters = map[string][]string{
	"upload_file": {"files"}, "download": {"files"}, "open": {"path"}, "sleep": {"seconds"},
	"launch": {"command", "shell"}, "execute": {"command", "shell"}, "command": {"command", "shell"},
	"activate_window": {"window_name", "strict", "by_class"}, "close_window": {"window_name", "strict", "by_class"},
	"chrome_open_tabs": {"urls_to_open"},
}

func (c *conversion) step(entry deskcraft.Step) ([]model.SetupStep, bool) {
	p := entry.Parameters
	for key := range maps.Keys(p) {
		if !slices.Contains(knownParameters[entry.Type], key) {
			return nil, false
		}
	}
	text := func(key string) string { value, _ := p[key].(string); return value }
	one := func(step model.SetupStep, ok bool) ([]model.SetupStep, bool) { return []model.SetupStep{step}, ok }
	switch entry.Type {
	case "upload_file", "download":
		return c.copies(entry)
	case "open":
		return one(model.SetupStep{Kind: model.SetupOpen, Path: guestPath(text("path"))}, text("path") != "")
	case "sleep":
		number, _ := p["seconds"].(json.Number)
		seconds, err := number.Float64()
		return one(sleep(seconds), err == nil && seconds >= 0 && seconds <= longestSleep)
	case "activate_window":
		return one(model.SetupStep{Kind: model.SetupFocus, Window: text("window_name")}, text("window_name") != "")
	case "close_window":
		return one(model.SetupStep{Kind: model.SetupClose, Window: text("window_name")}, text("window_name") != "")
	case "chrome_open_tabs":
		urls, ok := texts(p["urls_to_open"])
		return one(model.SetupStep{Kind: model.SetupTabs, URLs: urls}, ok && len(urls) > 0)
	case "launch", "execute", "command":
		command, err := deskcraft.ReadCommand(p, model.DefaultScreen.Width, model.DefaultScreen.Height)
		return commandSteps(command, entry.Type == "launch"), err == nil
	default:
		return nil, false
	}
}

func sleep(seconds float64) model.SetupStep {
	return model.SetupStep{Kind: model.SetupSleep, Pause: time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)}
}

func texts(value any) (all []string, ok bool) {
	items, ok := value.([]any)
	for _, item := range items {
		text, isText := item.(string)
		all, ok = append(all, text), ok && isText
	}
	return all, ok
}

// guestPath shortens a path in the home, and leaves any other, such as a Windows one, as it is.
func guestPath(p string) string {
	if strings.HasPrefix(p, model.Home+"/") {
		return model.ShortPath(p)
	}
	return p
}

func (c *conversion) copies(entry deskcraft.Step) (steps []model.SetupStep, ok bool) {
	items, _ := entry.Parameters["files"].([]any)
	key := "local_path"
	if entry.Type == "download" {
		key = "url"
	}
	for _, item := range items {
		file, _ := item.(deskcraft.Object)
		source, _ := file[key].(string)
		to, _ := file["path"].(string)
		if source == "" || to == "" {
			return nil, false
		}
		step := model.SetupStep{Kind: model.SetupCopy, From: c.assetFor(source, to), Path: guestPath(to)}
		if key == "url" {
			step.URL = source
		} else {
			c.origin.Assets[step.From] = Upload{Local: source}
		}
		steps = append(steps, step)
	}
	return steps, items != nil
}

// commandSteps says a command in the studio's own steps where it can, since those work on any desktop.
func commandSteps(command deskcraft.Command, launch bool) []model.SetupStep {
	if steps, ok := inputSteps(command.Args); ok {
		return steps
	}
	program := ""
	if command.Args != nil {
		program = path.Base(command.Args[0])
	}
	switch {
	case program == "socat" && slices.Contains(command.Args, "tcp-listen:9222,fork"):
		return nil // it lets the other runner reach the browser from outside
	case program == "pkill" || program == "killall":
		return []model.SetupStep{{Kind: model.SetupRun, Command: command.Line() + " || true"}} // there may be nothing to end
	case !launch:
		return []model.SetupStep{{Kind: model.SetupRun, Command: command.Line()}}
	}
	if step, ok := appStep(command.Args); ok {
		return []model.SetupStep{step}
	}
	return []model.SetupStep{{Kind: model.SetupLaunch, Command: command.Line()}}
}

// profileFlags ask for what every app profile sees to anyway.
var profileFlags = []string{"--norestore", "--nologo", "--no-splash", "--new-window", "--remote-debugging-port=1337"}

// appStep recognises a known app that is started with nothing, or with one document.
func appStep(args []string) (model.SetupStep, bool) {
	if len(args) == 0 {
		return model.SetupStep{}, false
	}
	// An AppImage has its version in its name, and LibreOffice is told by a flag which app to be.
	name := path.Base(args[0])
	if strings.HasSuffix(name, ".AppImage") {
		name = name[:strings.IndexAny(name, "-._")]
	}
	rest := slices.DeleteFunc(slices.Clone(args[1:]), func(arg string) bool { return slices.Contains(profileFlags, arg) })
	if (name == "libreoffice" || name == "soffice") && len(rest) > 0 {
		name, rest = strings.TrimPrefix(rest[0], "--"), rest[1:]
	}
	app, known := templates.FindApp(name)
	switch {
	case !known:
		return model.SetupStep{}, false
	case len(rest) == 0:
		return model.SetupStep{Kind: model.SetupLaunch, App: app.ID}, true
	default:
		isFile := len(rest) == 1 && (path.IsAbs(rest[0]) || strings.HasPrefix(rest[0], "~/"))
		return model.SetupStep{Kind: model.SetupOpen, Path: guestPath(rest[0]), App: app.ID}, isFile && app.Open != ""
	}
}
