package main

import (
	"github.com/spf13/cobra"

	"deskstudio/vmctl/qemu/image"
	"deskstudio/workspace"
)

func init() { commands = append(commands, imageCommand) }

func imageCommand() *cobra.Command {
	build := &cobra.Command{
		Use:   "build",
		Short: "Make the image that the qemu desktop boots",
		Long: "Make a desktop image from this machine's own package sources, and have --desktop qemu boot it.\n" +
			"It takes some minutes, and none if the cache has an image with the same packages.",
		Example: "  studio image build --apps calc,gimp",
		Args:    cobra.NoArgs,
	}
	var recipe image.Recipe
	var options image.Options
	build.Flags().StringSliceVar(&recipe.Apps, "apps", nil, "the apps to install, by the ids of their profiles")
	build.Flags().StringSliceVar(&recipe.Packages, "packages", nil, "further packages to install")
	build.Flags().BoolVar(&options.Rebuild, "rebuild", false, "build it even if it is cached, to take in newer packages")
	asJSON := jsonFlag(build)
	build.RunE = func(cmd *cobra.Command, _ []string) error {
		bar := newProgress(-1, "building the image")
		options.Progress = bar.Describe
		built, err := workspace.BuildImage(cmd.Context(), recipe, options)
		_ = bar.Close()
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cacheRowOf(built, built.ID))
		}
		printf("--desktop qemu now boots image %s (%s)\n", built.ID, built.Label)
		return nil
	}
	cmd := &cobra.Command{
		Use: "image", Short: "Make the image for virtual machines", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(build)
	return cmd
}
