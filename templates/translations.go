package templates

import (
	"embed"
	"io/fs"
)

//go:embed translations
var translationFiles embed.FS

// Translations holds the YAML files that say what other tools' metrics and getters mean in the check language.
func Translations() fs.FS {
	files, _ := fs.Sub(translationFiles, "translations") // the name is valid
	return files
}
