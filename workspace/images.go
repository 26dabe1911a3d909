package workspace

import (
	"context"

	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

// BuildImage makes the recipe's image, unless the cache has it, and has the qemu desktop boot that from now on.
func BuildImage(ctx context.Context, recipe image.Recipe, opts image.Options) (cache.Entry, error) {
	c, err := cache.Default()
	if err != nil {
		return cache.Entry{}, err
	}
	id, err := image.Build(ctx, c, recipe, opts)
	if err != nil {
		return cache.Entry{}, err
	}
	if err := c.SetCurrent(id); err != nil {
		return cache.Entry{}, c.Explain(err)
	}
	return c.Find(cache.Images, id, new(image.Recipe))
}
