package desktops

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/templates"
	"deskstudio/ui/kit"
	"deskstudio/vmctl/qemu/image"
	"deskstudio/workspace"
)

// buildImage asks which apps the VM image is to hold, and builds it.
func buildImage(shell kit.Shell) {
	apps, grid, build := templates.Apps(), container.NewGridWithColumns(3), newJob(shell)
	boxes := make([]*widget.Check, len(apps))
	for i, app := range apps {
		boxes[i] = &widget.Check{Text: app.Name, Checked: app.ID == "calc"}
		grid.Add(boxes[i])
	}
	packages := kit.NewEntry("git vim")
	dialog := kit.NewDialog(shell, "Build the VM image", kit.Column(12,
		kit.Muted("A Debian desktop is made from this machine's own package sources. It takes some minutes, "+
			"and none if the same image is in the cache. The qemu desktop then boots it.").Wrap(),
		kit.Field("Apps", grid), kit.Field("Further packages", packages), build.notice), "Build", nil)
	dialog.Width, dialog.Cancel.Text = 620, "Close"
	build.in(dialog)
	dialog.Confirm.OnTapped = func() {
		if build.cancel != nil {
			return
		}
		recipe := image.Recipe{Packages: strings.Fields(strings.ReplaceAll(packages.Text, ",", " "))}
		for i, box := range boxes {
			if box.Checked {
				recipe.Apps = append(recipe.Apps, apps[i].ID)
			}
		}
		build.start(func(ctx context.Context, progress func(string)) (string, error) {
			built, err := workspace.BuildImage(ctx, recipe, image.Options{Progress: progress})
			return fmt.Sprintf("The image is ready: %s.", built.Label), err
		})
	}
	dialog.Open(nil)
}
