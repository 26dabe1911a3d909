package main

import (
	"time"

	"github.com/spf13/cobra"

	"deskstudio/vmctl/qemu/cache"
)

func init() { commands = append(commands, cacheCommand) }

type cacheRow struct {
	Kind    cache.Shelf `json:"kind"`
	ID      string      `json:"id"`
	Label   string      `json:"label"`
	Bytes   int64       `json:"bytes,omitempty"`
	Used    time.Time   `json:"used"`
	Current bool        `json:"current,omitempty"`
}

func cacheRowOf(e cache.Entry, current string) cacheRow {
	return cacheRow{Kind: e.Shelf, ID: e.ID, Label: e.Label, Bytes: e.Bytes, Used: e.Used, Current: e.ID == current}
}

func cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "List the virtual machines' images and snapshots",
		Long:  "List the virtual machines' images and snapshots. STUDIO_CACHE moves the cache, and STUDIO_CACHE_GB sets its cap.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		c, err := cache.Default()
		if err != nil {
			return err
		}
		entries, rows := c.List(), []cacheRow{}
		for _, entry := range entries {
			rows = append(rows, cacheRowOf(entry, c.Current()))
		}
		if *asJSON {
			return printJSON(rows)
		}
		for _, row := range rows {
			if row.Current {
				row.Label += " (current)"
			}
			printf("%-6s %6d MiB  %s  %s\n", row.Kind, row.Bytes>>20, row.Used.Format("2006-01-02 15:04"), row.Label)
		}
		printf("%d MiB of %d in %s\n", cache.Total(entries)>>20, c.Limit>>20, c.Dir)
		return nil
	}
	cmd.AddCommand(cacheClearCommand())
	return cmd
}

func cacheClearCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "clear",
		Short: "Remove the snapshots that the studio can take again",
		Long:  "Remove the snapshots that the studio can take again. Running desktops carry on.",
		Args:  cobra.NoArgs,
	}
	images := cmd.Flags().Bool("images", false, "remove the built images too")
	named := cmd.Flags().Bool("named", false, "remove the named snapshots too, which cannot be taken again")
	cmd.RunE = func(*cobra.Command, []string) error {
		c, err := cache.Default()
		if err != nil {
			return err
		}
		shelves, before := []cache.Shelf{cache.Saved}, cache.Total(c.List())
		if *images {
			shelves = append(shelves, cache.Images)
		}
		if *named {
			shelves = append(shelves, cache.Named)
		}
		err = c.Clear(shelves...)
		after := cache.Total(c.List())
		printf("freed %d MiB; %d MiB are left\n", (before-after)>>20, after>>20)
		return err
	}
	return cmd
}
