package sandbox_test

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func repeat(b *testing.B, name string, work func() error) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, work())
		}
	})
}

func failure[T any](_ T, err error) error { return err }

func BenchmarkStartAndStop(b *testing.B) {
	provider := desktoptest.Sandbox(b)
	for name, spec := range map[string]vmctl.Spec{"screen": {}, "files-only": {FilesOnly: true}} {
		repeat(b, name, func() error { return desktoptest.StartOn(b, provider, spec).Stop() })
	}
}

func BenchmarkGuest(b *testing.B) {
	ctx, g := b.Context(), desktoptest.Start(b, vmctl.Spec{}).Guest()
	desktoptest.Shell(b, g, "for i in {1..1000}; do echo $i > Documents/$i; done")
	repeat(b, "list-1000-files", func() error { return failure(g.List(ctx, model.Extent{Roots: []string{model.Home}})) })
	repeat(b, "run", func() error { return failure(g.Run(ctx, vmctl.Command{Line: "true"})) })
	desktoptest.Open(b, g, "Text", "zenity --text-info --editable --title Text")
	repeat(b, "windows", func() error { return failure(g.Windows(ctx)) })
	repeat(b, "type-2000-in-one-line", func() error { return g.Type(ctx, strings.Repeat("The quick brown fox ", 100)+"\n") })
	repeat(b, "type-2000-in-100-lines", func() error { return g.Type(ctx, strings.Repeat("The quick brown fox\n", 100)) })
	repeat(b, "type-300-distinct-hanzi", func() error { return g.Type(ctx, desktoptest.Hanzi(300)+"\n") })
}

func BenchmarkCalcControls(b *testing.B) {
	ctx, g := b.Context(), openCalc(b).Guest()
	repeat(b, "control-at", func() error { return failure(g.ControlAt(ctx, image.Pt(400, 400))) })
	repeat(b, "focused", func() error { return failure(g.Focused(ctx)) })
	repeat(b, "visible", func() error { return failure(g.VisibleControls(ctx)) })
}
