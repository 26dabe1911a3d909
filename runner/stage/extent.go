package stage

import (
	"slices"
	"strings"

	"deskstudio/model"
	"deskstudio/templates"
)

// Extent is what the task's states cover: the home less caches and the apps' noise, what the checks name, and the
// task's capture paths. Secrets are never covered.
func (s *Stage) Extent() model.Extent {
	task, needs := s.current()
	home := templates.DesktopHome()
	noise, secrets := slices.Clone(home.Noise), slices.Clone(home.Secrets)
	for _, app := range s.catalog {
		noise = append(noise, app.Home.Noise...)
	}
	// A task's own profile can add to an app's secrets, and cannot take any away.
	for _, app := range slices.Concat(s.catalog, templates.Apps()) {
		secrets = append(secrets, app.Home.Secrets...)
	}
	extent := model.Extent{Roots: []string{model.Home}, Skip: guestPatterns(noise), Never: guestPatterns(secrets)}
	return widen(extent, slices.Concat(task.Capture, needs.Paths))
}

// widen adds to an extent those of the paths that it lacks. A folder that ends in a slash, other than the home, is
// covered with the noise in it, so that a check can tell whether that was cleared away.
func widen(extent model.Extent, paths []string) model.Extent {
	extent.Roots, extent.Keep = slices.Clone(extent.Roots), slices.Clone(extent.Keep)
	paths = slices.Clone(paths)
	whole := map[string]bool{}
	for i, path := range paths {
		paths[i] = model.GuestPath(path)
		if strings.HasSuffix(path, "/") && paths[i] != model.Home {
			whole[paths[i]] = true
		}
	}
	slices.Sort(paths) // a folder before what is in it
	for _, path := range slices.Compact(paths) {
		if !(model.Extent{Roots: extent.Roots}).Covers(path) {
			extent.Roots = append(extent.Roots, path)
		}
		if whole[path] || !extent.Covers(path) {
			extent.Keep = append(extent.Keep, path)
		}
	}
	return extent
}

// guestPatterns spells out ~, and gives each pattern once, sorted.
func guestPatterns(patterns []string) []string {
	full := make([]string, len(patterns))
	for i, pattern := range patterns {
		if full[i] = model.GuestPath(pattern); strings.HasPrefix(pattern, "**") {
			full[i] = "/" + pattern
		}
	}
	slices.Sort(full)
	return slices.Compact(full)
}
