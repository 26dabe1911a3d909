package osworld

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime/multipart"
	"net/url"
	"strings"

	"deskstudio/vmctl/guest/wire"
)

// execute runs a program, with no shell, that must succeed, and gives its output.
func (s *server) execute(ctx context.Context, command []string) (string, error) {
	asked, err := json.Marshal(map[string]any{"command": command, "shell": false})
	if err != nil {
		return "", err
	}
	body, err := s.do(ctx, request{path: "/execute", contentType: "application/json", body: string(asked), limit: wire.MaxMessage})
	if err != nil {
		return "", err
	}
	var ran struct {
		Output, Error string
		ReturnCode    int
	}
	if json.Unmarshal(body, &ran) != nil {
		return "", &refusedError{fmt.Sprintf("%q, which is not a command's result", clip(string(body)))}
	}
	if ran.ReturnCode != 0 {
		lines := strings.Split(strings.TrimSpace(ran.Error), "\n")
		return "", &refusedError{fmt.Sprintf("exit status %d: %q", ran.ReturnCode, clip(lines[len(lines)-1]))}
	}
	return ran.Output, nil
}

// upload writes one of the agent's own files. The server expands variables in the path, so it is never a user's.
func (s *server) upload(ctx context.Context, path string, content []byte) error {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file_data", "data")
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, form.WriteField("file_path", path), form.Close()); err != nil {
		return err
	}
	_, err = s.do(ctx, request{path: "/setup/upload", contentType: form.FormDataContentType(), body: body.String(), limit: 64 << 10})
	return err
}

// download reads one of the agent's own files, of at most one part.
func (s *server) download(ctx context.Context, path string) ([]byte, error) {
	return s.do(ctx, request{path: "/file", contentType: "application/x-www-form-urlencoded",
		body: url.Values{"file_path": {path}}.Encode(), limit: partSize})
}

// reasonIn finds the reason in a refusal. A web page is left out: it may repeat the server's address.
func reasonIn(body []byte) string {
	var refusal struct{ Message, Error string }
	_ = json.Unmarshal(body, &refusal)
	return fmt.Sprintf("%q", clip(cmp.Or(refusal.Message, refusal.Error, "no reason given")))
}

// clip bounds the guest's words in a message.
func clip(text string) string {
	const limit = 500
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return text
}
