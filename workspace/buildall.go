package workspace

import (
	"context"
	"fmt"
	"strings"

	"deskstudio/model"
	"deskstudio/vmctl"
)

// BuildAll builds each task, and reports each outcome. One that is refused does not stop the rest,
// and a second task of one id does not write over the first. With approvedOnly, a task that is not approved is refused.
func BuildAll(ctx context.Context, tasks []string, provider vmctl.Provider, outDir string, approvedOnly bool,
	report func(task string, built Built, err error),
) error {
	owners := map[string]string{}
	build := func(path string) (Built, error) {
		pack, err := model.OpenTask(path)
		if err != nil {
			return Built{}, err
		}
		defer pack.Close()
		id := strings.ToLower(pack.Task.ID)
		if owner, taken := owners[id]; taken {
			return Built{}, pack.Source.Locate(model.Problems{{Field: "id", Message: fmt.Sprintf("%s has this id too", owner)}})
		}
		owners[id] = path
		if approvedOnly {
			if err := RequireApproved(pack); err != nil {
				return Built{}, err
			}
		}
		return Build(ctx, pack, provider, outDir)
	}
	for _, path := range tasks {
		built, err := build(path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		report(path, built, err)
	}
	return nil
}
