package translate

import (
	"cmp"
	"fmt"
	"slices"

	"deskstudio/evaldsl/facts"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
)

// Getter is the result or the expected side of a metric. Its Values are the getter's parameters.
type Getter struct {
	*Values
	call *Call
	kind string
	raw  deskcraft.Object
}

func newGetter(call *Call, raw deskcraft.Object) *Getter {
	g := &Getter{Values: track(raw), call: call, raw: raw}
	g.kind, _ = g.Or("type", "").(string)
	return g
}

// Is reports whether the getter is of one of these types.
func (g *Getter) Is(kinds ...string) bool { return slices.Contains(kinds, g.kind) }

func (g *Getter) isGold() bool { return g.Is("cache_file", "cloud_file") }

// Expr is the expression for what the getter gives. For a file, that is its path.
func (g *Getter) Expr() (string, error) {
	e, ok := g.call.catalog.Getters[g.kind]
	if !ok {
		return "", refuse("its getter %s has no translation", cmp.Or(g.kind, "(none)"))
	}
	return g.call.catalog.render(e.Expr, g)
}

// Call is the metric that the getter belongs to.
func (g *Getter) Call() *Call { return g.call }

// Command is the getter's command, as a line for the shell.
func (g *Getter) Command() (string, error) {
	plain(g.Or("command", nil), true)
	g.Or("shell", nil)
	command, err := deskcraft.ReadCommand(g.raw, model.DefaultScreen.Width, model.DefaultScreen.Height)
	if err != nil {
		return "", refusal(err.Error())
	}
	return command.Line(), nil
}

// sources lists the getter's paths or addresses. With all unset, only those that it gives to the metric.
func (g *Getter) sources(all bool) ([]string, error) {
	paths, isList := g.Or("path", nil).([]any)
	g.Or("multi", nil)
	g.Or("dest", nil)
	gives, _ := g.Or("gives", []any{0}).([]any)
	if !isList {
		paths, gives = []any{g.Or("path", nil)}, []any{0}
	}
	var sources []string
	for i, item := range paths {
		text, ok := item.(string)
		if !ok || text == "" {
			return nil, refuse("its getter %s names no file", g.kind)
		}
		if all || slices.Contains(gives, any(i)) {
			sources = append(sources, text)
		}
	}
	return sources, nil
}

// Files lists every guest path of a vm_file, whether or not it is given to the metric.
func (g *Getter) Files() ([]string, error) {
	if !g.Is("vm_file") {
		return nil, refuse("it is given a %s, and its translation reads a file", g.kind)
	}
	paths, err := g.sources(true)
	for i := range paths {
		paths[i] = model.ShortPath(paths[i])
	}
	return paths, err
}

// File is the one guest path that a vm_file gives to the metric.
func (g *Getter) File() (string, error) {
	if _, err := g.Files(); err != nil {
		return "", err
	}
	paths, err := g.sources(false)
	if err != nil || len(paths) != 1 {
		return "", cmp.Or(err, refuse("it is given %d files, and its translation reads one", len(paths)))
	}
	return model.ShortPath(paths[0]), nil
}

// Read is the expression that reads the getter's file with a reader. A gold file becomes the task's reference,
// at the path of the metric's result.
func (g *Getter) Read(reader string) (string, error) {
	prefix, of := "", g
	if g.isGold() {
		prefix, of = "reference.", g.call.Result
		if _, err := g.sources(true); err != nil {
			return "", err
		}
	}
	file, err := of.File()
	return fmt.Sprintf("%s%s(%s)", prefix, reader, facts.Literal(file)), err
}

// gold pairs the files that the expected side brings with the result's paths.
func (c *Call) gold() []Gold {
	if !c.Expected.isGold() {
		return nil
	}
	// On copies, so that this does not count as the translation having read them.
	expected, result := newGetter(c, c.Expected.raw), newGetter(c, c.Result.raw)
	sources, _ := expected.sources(true)
	paths, _ := result.Files()
	var gold []Gold
	for i := range min(len(sources), len(paths)) {
		if expected.Is("cloud_file") {
			gold = append(gold, Gold{URL: sources[i], Path: paths[i]})
		} else {
			gold = append(gold, Gold{Cached: sources[i], Path: paths[i]})
		}
	}
	return gold
}
