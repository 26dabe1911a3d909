package officetest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// corpus lists the office files below STUDIO_CORPUS.
func corpus(t testing.TB) (paths []string) {
	if os.Getenv("STUDIO_CORPUS") == "" {
		t.Skip("STUDIO_CORPUS is not set")
	}
	root, err := filepath.Abs(os.Getenv("STUDIO_CORPUS"))
	require.NoError(t, err)
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && readerFor(path) != nil {
			paths = append(paths, path)
		}
		return err
	}))
	require.NotEmpty(t, paths)
	return paths
}

func TestTheCorpusIsReadAndResavingChangesNothing(t *testing.T) {
	for _, path := range corpus(t) {
		doc := document(t, path)
		if before := strings.Replace(path, "/resaved/", "/before/", 1); before != path {
			assert.Empty(t, differences(document(t, before), doc), path)
		}
	}
}

// BenchmarkCompare reads two copies of a file and compares all their facts, with nothing cached.
func BenchmarkCompare(b *testing.B) {
	paths := corpus(b)
	for name, part := range map[string]string{
		"xlsx": "QtrAnnual_L2_10.xlsx", "docx": "Policy_L3_04.docx", "pptx-small": "25d1fe_Game Theory.pptx", "pptx-large": "shared_Tencent",
	} {
		for _, path := range paths {
			if strings.Contains(path, part) {
				b.Run(name, func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						require.Empty(b, differences(document(b, path), document(b, path)))
					}
				})
			}
		}
	}
}
