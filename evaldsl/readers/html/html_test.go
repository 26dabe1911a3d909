package html

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzPage(f *testing.F) {
	f.Add(`<!doctype html><html class=a><style>a{b:c}</style><p id=a style="color:red">x <b>y</b><svg xlink:href=a><pre> z</pre><frameset>`)
	f.Fuzz(func(t *testing.T, text string) {
		if page, err := Parse([]byte(text)); err == nil {
			all, err := page.Select("*")
			require.NoError(t, err)
			require.GreaterOrEqual(t, len(all), 3)
		}
	})
}

func BenchmarkPageOfAThousandRows(b *testing.B) {
	text := []byte("<table>" + strings.Repeat(`<tr class="row"><td>Oban</td><td><a href="a.html">High water</a></td></tr>`, 1000))
	for b.Loop() {
		page, err := Parse(text)
		require.NoError(b, err)
		links, err := page.Select("tr.row a[href]")
		require.NoError(b, err)
		require.Len(b, links, 1000)
	}
}
