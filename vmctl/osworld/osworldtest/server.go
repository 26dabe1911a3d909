package osworldtest

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
)

// serveGuest speaks the part of the protocol that the studio uses.
func (m *Machine) serveGuest() {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /platform", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "Linux") })
	routes.HandleFunc("POST /execute", m.execute)
	routes.HandleFunc("POST /setup/upload", m.upload)
	routes.HandleFunc("POST /file", func(w http.ResponseWriter, r *http.Request) {
		if err := m.Inside().Get(r.Context(), r.PostFormValue("file_path"), w); err != nil {
			refuse(w, http.StatusNotFound, err)
		}
	})
	_ = http.Serve(m.Server, routes)
}

func refuse(w http.ResponseWriter, status int, err error) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": err.Error()})
}

func (m *Machine) execute(w http.ResponseWriter, r *http.Request) {
	var asked struct{ Command []string }
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		refuse(w, http.StatusBadRequest, err)
		return
	}
	// As in the real server, a command runs on when its caller has hung up.
	stdout, stderr, code, err := m.run(context.WithoutCancel(r.Context()), asked.Command)
	if err != nil {
		refuse(w, http.StatusInternalServerError, err)
		return
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"status": "success", "output": stdout, "error": stderr, "returncode": code})
}

func (m *Machine) upload(w http.ResponseWriter, r *http.Request) {
	file, _, err := r.FormFile("file_data")
	if err == nil {
		defer file.Close()
		err = m.Inside().Put(r.Context(), r.PostFormValue("file_path"), 0o644, file)
	}
	if err != nil {
		refuse(w, http.StatusInternalServerError, err)
	}
}
