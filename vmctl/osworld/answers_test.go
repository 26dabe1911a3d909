package osworld

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

type asked struct {
	Op   string
	Args map[string]any
}

func dialer(t testing.TB, handler http.HandlerFunc) func(context.Context) (net.Conn, error) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return func(context.Context) (net.Conn, error) { return net.Dial("tcp", server.Listener.Addr().String()) }
}

// pretendWindows runs nothing: the test says what the agent prints.
func pretendWindows(t testing.TB, agent func(asked) string) *Guest {
	g, err := Connect(t.Context(), dialer(t, func(w http.ResponseWriter, r *http.Request) {
		var run struct{ Command []string }
		if r.URL.Path != "/execute" || json.NewDecoder(r.Body).Decode(&run) != nil {
			_, _ = io.WriteString(w, windows)
			return
		}
		output := `{"folder": "C:\\Temp\\x", "home": "C:\\Users\\Some One"}`
		var a asked
		if request, err := base64.StdEncoding.DecodeString(run.Command[len(run.Command)-1]); err == nil && json.Unmarshal(request, &a) == nil {
			output = agent(a)
		}
		_ = json.NewEncoder(w).Encode(map[string]string{"output": output})
	}), Options{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = g.Close() })
	return g
}

func TestWindowsPaths(t *testing.T) {
	last := make(chan asked, 1)
	g := pretendWindows(t, func(a asked) string { last <- a; return `{"value": {}}` })
	for path, native := range map[string]string{
		"~/Desktop/a.xlsx": `C:\Users\Some One\Desktop\a.xlsx`, `~\a`: `C:\Users\Some One\a`, `d:\Data\a`: `D:\Data\a`, "/D:": `D:\`,
	} {
		require.NoError(t, g.Get(t.Context(), path, io.Discard))
		assert.Equal(t, native, (<-last).Args["path"])
	}
	_, err := g.Run(t.Context(), vmctl.Command{Line: "start $1", Args: []string{model.Home + "/a", "/q", "a/b"}})
	require.NoError(t, err)
	assert.Equal(t, []any{`C:\Users\Some One\a`, "/q", "a/b"}, (<-last).Args["args"])

	assert.ErrorIs(t, g.Get(t.Context(), "/etc/passwd", io.Discard), model.ErrAbsent)
	g.machine.system = darwin
	_, err = g.Processes(t.Context())
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	assert.ErrorContains(t, err, "processes, on a Darwin guest")
}

func TestUnsoundAnswersAreRefused(t *testing.T) {
	for name, output := range map[string]string{
		"not JSON":      "Traceback",
		"another shape": `{"value": 3}`,
		"climbing":      `{"value": [{"path": "/home/user/x/../y", "kind": "dir"}]}`,
		"a long fault":  `{"fault": {"message": "` + strings.Repeat("x", 1<<20) + `"}}`,
		"endless":       `{"value": [{"path": "/home/user/a", "kind": "dir", "unread": true}]}`,
	} {
		g := pretendWindows(t, func(asked) string { return output })
		_, err := g.List(t.Context(), model.Extent{Roots: []string{model.Home}})
		require.Error(t, err, name)
		assert.Less(t, len(err.Error()), 1000, name)
	}
}

func TestAnotherWebServerIsNamedAndNotFollowed(t *testing.T) {
	_, err := Connect(t.Context(), dialer(t, func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/platform", r.URL.Path)
		http.Redirect(w, r, "/login", http.StatusFound)
	}), Options{})
	assert.ErrorContains(t, err, "not OSWorld's guest server")
}
