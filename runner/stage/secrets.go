package stage

import (
	"slices"

	"deskstudio/templates"
)

// Secrets is the patterns for cookies and saved logins, which no state holds.
func Secrets() []string {
	secrets := slices.Clone(templates.DesktopHome().Secrets)
	for _, app := range templates.Apps() {
		secrets = append(secrets, app.Home.Secrets...)
	}
	return guestPatterns(secrets)
}
