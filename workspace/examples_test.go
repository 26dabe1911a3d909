package workspace

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
	"deskstudio/runner/stage"
	"deskstudio/vmctl/desktoptest"
)

func TestTheExamplesThatNeedAProgramPass(t *testing.T) {
	for name, heavy := range map[string]bool{"run": false, "live": false, "video": true, "ocr": true, "blend": true} {
		t.Run(name, func(t *testing.T) {
			if heavy && os.Getenv("STUDIO_LONG") != "1" {
				t.Skip("needs STUDIO_LONG=1")
			}
			example := evaldsl.ReaderNamed(name).Example
			task := &model.Task{
				Screen: model.Size{Width: 640, Height: 480}, Checks: []model.Check{{Expr: example}},
				Setup: []model.SetupStep{{Kind: model.SetupWrite, Path: "~/notes.txt", Text: "all\ndone\n"}},
			}
			if heavy {
				file := regexp.MustCompile(`"~/([^"]+)"`).FindStringSubmatch(example)[1]
				found, _ := filepath.Glob(filepath.Join("..", "evaldsl", "readers", "*", "testdata", file))
				require.NotEmpty(t, found, "no fixture is called %s", file)
				data, err := os.ReadFile(found[0])
				require.NoError(t, err)
				task.Setup[0].Path, task.Setup[0].Text = "~/"+file, string(data)
			}
			s, err := stage.Start(t.Context(), desktoptest.Sandbox(t), &model.TaskPack{Task: task, Files: model.TaskFiles(t.TempDir())}, nil)
			require.NoError(t, err)
			defer func() { require.NoError(t, s.Stop()) }()
			require.NoError(t, s.Setup(t.Context()))
			state, err := s.Capture(t.Context(), model.OpenStore(t.TempDir()))
			require.NoError(t, err)
			program, _ := evaldsl.Compile(task)
			got := program.Judge(t.Context(), evaldsl.Evidence{State: state, Prober: s.Prober(state)})
			require.Equal(t, model.VerdictPass, got.Verdict, got.Reason)
		})
	}
}
