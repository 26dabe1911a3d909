package desktoptest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
)

func fileClauses() []clause {
	return []clause{
		{name: "files go in and come out unchanged", test: filesRoundTrip},
		{name: "a cut upload leaves the old file", test: cutUpload},
		{name: "a listing keeps to its extent", test: listingExtent},
		{name: "a listing sees every rewrite", test: listingRewrites},
		{name: "links pipes and huge files are listed but not read", test: awkwardFiles},
	}
}

const work = model.Home + "/work"

func (p probe) list() map[string]model.Entry {
	p.t.Helper()
	entries, err := p.guest.List(p.ctx, model.Extent{Roots: []string{work}})
	require.NoError(p.t, err)
	byName := map[string]model.Entry{}
	for _, entry := range entries {
		byName[strings.TrimPrefix(entry.Path, work+"/")] = entry
	}
	return byName
}

func filesRoundTrip(t *testing.T, p probe) {
	large := make([]byte, 5<<20+3)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(large)
	for name, content := range map[string][]byte{"empty": {}, "a b/$(x) 'é' 你\n.txt": []byte("text\r\n"), "deep/er/large": large} {
		require.NoError(t, p.guest.Put(p.ctx, "~/work/"+name, 0o750, bytes.NewReader(content)))
		var back bytes.Buffer
		require.NoError(t, p.guest.Get(p.ctx, "~/work/"+name, &back))
		assert.Equal(t, model.HashOf(content), model.HashOf(back.Bytes()))
		assert.Equal(t, model.Entry{Path: work + "/" + name, Kind: model.KindFile, Mode: 0o750, Size: int64(len(content)),
			Hash: model.HashOf(content)}, p.list()[name])
	}
	require.NoError(t, p.guest.Mkdir(p.ctx, "~/work/deep/er", 0o500))
	assert.EqualValues(t, 0o500, p.list()["deep/er"].Mode)
	require.NoError(t, p.guest.Remove(p.ctx, "~/work"))
	require.NoError(t, p.guest.Remove(p.ctx, "~/work"), "what is absent is removed already")
	assert.Empty(t, p.list())
	assert.ErrorIs(t, p.guest.Get(p.ctx, "~/work/empty", io.Discard), model.ErrAbsent)
	assert.ErrorContains(t, p.guest.Put(p.ctx, "/usr/bin/ours", 0o755, bytes.NewReader(large)), "/usr/bin/ours")
}

func cutUpload(t *testing.T, p probe) {
	p.sh("mkdir work && echo old > work/a")
	broken := errors.New("the host's disk failed")
	err := p.guest.Put(p.ctx, "~/work/a", 0o644, io.MultiReader(strings.NewReader("new"), iotest.ErrReader(broken)))
	assert.Equal(t, broken, err)
	assert.Equal(t, "old\n", p.sh("cat work/a"))
	assert.Len(t, p.list(), 2)
}

func listingExtent(t *testing.T, p probe) {
	p.sh("mkdir -p work/{cache/deep,secret} && touch work/{a,a.tmp,cache/{junk,deep/kept},secret/cookies}")
	entries, err := p.guest.List(p.ctx, model.Extent{
		Roots: []string{work, work + "/a", work + "/absent"},
		Skip:  []string{work + "/cache/**", "/**/*.tmp"},
		Keep:  []string{work + "/cache/deep/kept", work + "/secret/cookies"},
		Never: []string{"/**/cookies"},
	})
	require.NoError(t, err)
	var paths []string
	for _, entry := range entries {
		paths = append(paths, strings.TrimPrefix(entry.Path, work))
	}
	assert.Equal(t, []string{"", "/a", "/cache/deep/kept", "/secret"}, paths)
}

func listingRewrites(t *testing.T, p probe) {
	p.sh("mkdir work")
	for i := range 30 {
		content := fmt.Sprintf("%03d", i)
		p.sh(`printf %s "$1" 1<> work/a && touch -d 2020-01-01 work/a`, content)
		require.Equal(t, model.HashOf([]byte(content)), p.list()["a"].Hash)
	}
}

func awkwardFiles(t *testing.T, p probe) {
	p.sh(`mkdir work && cd work && ln -s /etc/passwd passwd && ln -s /dev/zero zero && ln -s loop loop && ln -s / root &&
		mkfifo pipe && truncate -s 50G sparse && echo x > locked && chmod 0 locked && echo x > $'bad\xff'`)
	listed := p.list()
	assert.Len(t, listed, 9)
	assert.Equal(t, "/etc/passwd", listed["passwd"].Link)
	assert.Equal(t, model.KindSpecial, listed["pipe"].Kind)
	assert.Equal(t, int64(50)<<30, listed["sparse"].Size)
	for name, entry := range listed {
		assert.Empty(t, entry.Hash, name)
	}
	for name, want := range map[string]error{"pipe": model.ErrNotRegular, "zero": model.ErrNotRegular, "root": model.ErrNotRegular,
		"sparse": model.ErrTooLarge, "locked": model.ErrUnreadable, "loop": model.ErrUnreadable, "locked/below": model.ErrAbsent} {
		assert.ErrorIs(t, p.guest.Get(p.ctx, "~/work/"+name, io.Discard), want, name)
	}
	var passwd strings.Builder
	require.NoError(t, p.guest.Get(p.ctx, "~/work/passwd", &passwd))
	assert.Equal(t, p.sh("cat /etc/passwd"), passwd.String(), "a link leads to the guest's own file")
	require.NoError(t, p.guest.Put(p.ctx, "~/work/pipe", 0o644, strings.NewReader("x")))
	assert.Equal(t, model.KindFile, p.list()["pipe"].Kind)
}
