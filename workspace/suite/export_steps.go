package suite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// group is one entry of the original's config, and the steps that it became.
type group struct {
	entry any
	steps []model.SetupStep
	used  bool
}

// patchSteps keeps each original entry whose steps are still there, and writes new entries for the other steps.
func (e *export) patchSteps(object deskcraft.Object, key, list string, was, now []model.SetupStep, counts []int) {
	entries, _ := object[key].([]any)
	var groups []*group
	for i, count := range counts {
		if i < len(entries) && count >= 0 && count <= len(was) {
			groups, was = append(groups, &group{entry: entries[i], steps: was[:count]}), was[count:]
		}
	}
	config := []any{}
	// An entry that became no step belongs to the one before it.
	keep := func(from int) {
		for _, g := range groups[from:] {
			if len(g.steps) > 0 {
				break
			}
			config = append(config, g.entry)
		}
	}
	keep(0)
	for at := 0; at < len(now); {
		i := slices.IndexFunc(groups, func(g *group) bool {
			n := len(g.steps)
			return !g.used && n > 0 && at+n <= len(now) && slices.EqualFunc(g.steps, now[at:at+n], e.unedited)
		})
		if i < 0 {
			config = append(config, e.entries(fmt.Sprintf("%s[%d]", list, at), now[at])...)
			at++
			continue
		}
		for _, step := range groups[i].steps {
			e.bringUpload(step)
		}
		groups[i].used, at, config = true, at+len(groups[i].steps), append(config, groups[i].entry)
		keep(i + 1)
	}
	if len(config) > 0 || len(entries) > 0 {
		object[key] = config
	}
}

// unedited reports whether a step, and the asset that it copies, are as they were imported or fetched.
func (e *export) unedited(was, now model.SetupStep) bool {
	pinned := now.Hash
	if now.Hash = was.Hash; !reflect.DeepEqual(was, now) {
		return false
	}
	if upload, ok := e.origin.Assets[now.From]; ok {
		pinned = upload.Hash
	}
	if now.Kind != model.SetupCopy {
		return true
	}
	asset, err := e.pack.Files.Open(now.From)
	if err != nil {
		return true
	}
	defer asset.Close()
	hash, err := hashOf(asset)
	// An upload that was missing has since been supplied, which is no edit.
	return err == nil && (hash == pinned || pinned == "" && now.URL == "")
}

// bringUpload writes an asset where the original has it.
func (e *export) bringUpload(step model.SetupStep) {
	local := path.Clean(strings.ReplaceAll(e.origin.Assets[step.From].Local, `\`, "/"))
	if _, err := fs.Stat(e.pack.Files, step.From); err == nil && isPlainPath(local) {
		e.files[local] = e.taskFile(step.From)
	}
}

func (e *export) taskFile(name string) file {
	return func() (io.ReadCloser, error) { return e.pack.Files.Open(name) }
}

func entry(kind string, parameters deskcraft.Object) any {
	return deskcraft.Step{Type: kind, Parameters: parameters}
}

// shell is an entry that runs a line. The arguments are its $1, $2 and so on.
func shell(kind, line string, args ...string) any {
	return entry(kind, deskcraft.Object{"command": append([]string{"bash", "-c", "cd; " + line, "bash"}, args...)})
}

// pyautogui is an entry that calls a function with the arguments as text.
func pyautogui(call string, args ...string) any {
	return entry("execute", deskcraft.Object{"command": append([]string{"python3", "-c", "import sys, pyautogui; pyautogui." + call}, args...)})
}

func pause(seconds float64) any { return entry("sleep", deskcraft.Object{"seconds": seconds}) }

// settle stands in for the waits that the other runner does not have.
const settle = 5

// entries says one of our steps in the other runner's terms.
func (e *export) entries(field string, step model.SetupStep) []any {
	to := model.GuestPath(step.Path)
	switch step.Kind {
	case model.SetupCopy:
		return e.uploads(field, step.From, step.Path)
	case model.SetupWrite:
		return []any{shell("execute", `mkdir -p -- "${1%/*}" && printf %s "$2" > "$1"`, to, step.Text)}
	case model.SetupMkdir:
		return []any{shell("execute", `mkdir -p -- "$1"`, to)}
	case model.SetupRemove:
		return []any{shell("execute", `rm -rf -- "$1"`, to)}
	case model.SetupRun:
		return []any{shell("execute", step.Command)}
	case model.SetupOpen, model.SetupLaunch, model.SetupTabs:
		return e.launches(field, step)
	case model.SetupFocus:
		return []any{entry("activate_window", deskcraft.Object{"window_name": step.Window})}
	case model.SetupClose:
		return []any{entry("close_window", deskcraft.Object{"window_name": step.Window})}
	case model.SetupKeys:
		return e.hotkey(field, step.Keys)
	case model.SetupType:
		return []any{pyautogui("write(sys.argv[1])", step.Text)}
	case model.SetupClick:
		return []any{pyautogui(fmt.Sprintf("click(%d, %d)", step.At.X, step.At.Y))}
	case model.SetupSleep:
		return []any{pause(step.Pause.Seconds())}
	case model.SetupSave:
		if app, ok := e.catalog.For(to); ok && app.Save.Keys != "" {
			// Their image has none of our settings, so Enter answers the question about keeping the format.
			return slices.Concat([]any{entry("activate_window", deskcraft.Object{"window_name": path.Base(to)}), pause(1)},
				e.hotkey(field, app.Save.Keys), []any{pause(2)}, e.hotkey(field, "enter"), []any{pause(2)})
		}
	case model.SetupForeign:
		var foreign deskcraft.Object
		if deskcraft.Decode([]byte(step.Text), &foreign) == nil {
			return []any{foreign}
		}
	case model.SetupWait:
	}
	e.refuse(field, "cannot do the step `%s`", step)
	return nil
}

func (e *export) hotkey(field, keys string) []any {
	keysyms, err := vmctl.ParseKeys(keys)
	if err != nil {
		e.refusals = append(e.refusals, model.Problem{Field: field, Message: err.Error()})
	}
	names := make([]string, len(keysyms))
	for i, key := range keysyms {
		names[i] = strings.NewReplacer("super", "win", "_", "").Replace(strings.ToLower(vmctl.KeyName(key)))
		if r, ok := key.Rune(); ok && r > ' ' {
			names[i] = string(r)
		}
	}
	return []any{pyautogui("hotkey(*sys.argv[1:])", names...)}
}

func (e *export) launches(field string, step model.SetupStep) []any {
	if step.Command != "" {
		return []any{shell("launch", step.Command), pause(settle)}
	}
	app, ok := e.catalog.Find(step.App)
	switch {
	case step.Kind == model.SetupTabs || ok && app.Tabs != "" && step.Kind == model.SetupLaunch:
		browser := []any{
			entry("launch", deskcraft.Object{"command": []string{"google-chrome", "--remote-debugging-port=1337"}}),
			entry("launch", deskcraft.Object{"command": []string{"socat", "tcp-listen:9222,fork", "tcp:localhost:1337"}}),
		}
		if len(step.URLs) > 0 {
			browser = append(browser, entry("chrome_open_tabs", deskcraft.Object{"urls_to_open": step.URLs}))
		}
		return browser
	case step.App == "":
		app, ok = e.catalog.For(step.Path)
	}
	return e.launch(field, step, app, ok)
}

func (e *export) launch(field string, step model.SetupStep, app *templates.App, known bool) []any {
	switch {
	case !known:
		e.refuse(field, "has no app for the step `%s`", step)
		return nil
	case step.Kind == model.SetupOpen:
		return []any{shell("launch", app.Open, model.GuestPath(step.Path)), pause(settle)}
	default:
		return []any{shell("launch", app.Launch), pause(settle)}
	}
}

// uploads brings a file or folder of the task to the guest.
func (e *export) uploads(field, from, to string) []any {
	from = path.Clean(from)
	target := model.GuestPath(to)
	var uploads []deskcraft.Object
	var folders, programs []string
	err := fs.WalkDir(e.pack.Files, from, func(name string, item fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		guest := path.Join(target, strings.TrimPrefix(name, from))
		if item.IsDir() {
			folders = append(folders, guest)
			return nil
		}
		if name == from && (strings.HasSuffix(to, "/") || target == model.Home) {
			guest = path.Join(target, path.Base(name))
		}
		local := path.Join(model.AssetsDir, e.name, strings.TrimPrefix(name, model.AssetsDir+"/"))
		e.files[local], folders = e.taskFile(name), append(folders, path.Dir(guest))
		uploads = append(uploads, deskcraft.Object{"local_path": local, "path": guest})
		info, err := fs.Stat(e.pack.Files, name)
		if err == nil && info.Mode()&0o100 != 0 {
			programs = append(programs, guest)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("the asset %s is missing", from)
	}
	if err != nil {
		e.refusals = append(e.refusals, model.Problem{Field: field, Message: err.Error()})
	}
	slices.Sort(folders)
	entries := []any{shell("execute", `mkdir -p -- "$@"`, slices.Compact(folders)...)}
	if uploads != nil {
		entries = append(entries, entry("upload_file", deskcraft.Object{"files": uploads}))
	}
	if programs != nil {
		entries = append(entries, shell("execute", `chmod +x -- "$@"`, programs...))
	}
	return entries
}
