// Package chattest is a scripted model's endpoint on the loopback, for tests. It imports none of ours.
package chattest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
)

// Key is the API key that Serve puts in the environment.
const Key = "sk-scripted-0123456789"

// Object is a JSON object.
type Object = map[string]any

// Endpoint gives its answers in order, and the last of them from then on.
type Endpoint struct {
	mu       sync.Mutex
	requests []string
}

// Serve starts an endpoint, and points both vendors' SDKs at it until the test ends.
func Serve(t testing.TB, answers ...http.HandlerFunc) *Endpoint {
	e := &Endpoint{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		e.mu.Lock()
		e.requests = append(e.requests, r.URL.Path+" "+r.Header.Get("anthropic-beta")+" "+string(body))
		answer := answers[min(len(e.requests), len(answers))-1]
		e.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		answer(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENAI_BASE_URL", server.URL+"/v1")
	t.Setenv("ANTHROPIC_BASE_URL", server.URL)
	t.Setenv("OPENAI_API_KEY", Key)
	t.Setenv("ANTHROPIC_API_KEY", Key)
	return e
}

// Requests are those so far, each as its path, its beta header and its body.
func (e *Endpoint) Requests() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return append([]string{}, e.requests...)
}

// JSON answers with a value.
func JSON(value any) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(value) }
}

// Status answers with an error that echoes the key, and asks for a retry at once.
func Status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(code)
		JSON(Object{"error": Object{"message": "no good: " + Key}})(w, r)
	}
}

// Dropped is an answer whose connection ends in the middle of the body.
func Dropped(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", strconv.Itoa(1000))
	_, _ = io.WriteString(w, `{"id": "`)
}

// Rubbish is a success whose body is no JSON.
func Rubbish(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, "<html>Welcome</html>")
}

// Completion is a chat completion that ended for the given reason, such as stop or length.
func Completion(text, reason string) http.HandlerFunc {
	return JSON(Object{
		"choices": []Object{{"finish_reason": reason, "message": Object{"role": "assistant", "content": text}}},
		"usage":   Object{"prompt_tokens": 100, "completion_tokens": 10},
	})
}

// Response is an answer of the Responses API, whose status is completed or incomplete.
func Response(status string, output ...Object) http.HandlerFunc {
	return JSON(Object{"id": "resp_1", "status": status, "output": output, "usage": Object{"input_tokens": 100, "output_tokens": 10}})
}

// Message is an answer of Anthropic's that stopped for the given reason, such as tool_use or max_tokens.
func Message(reason string, content ...Object) http.HandlerFunc {
	return JSON(Object{
		"id": "msg_1", "type": "message", "role": "assistant", "stop_reason": reason, "content": content,
		"usage": Object{"input_tokens": 100, "output_tokens": 10},
	})
}
