// Package locale keeps Fyne from logging errors at start-up, in subcommands too, when the locale is C.UTF-8:
// it takes "C" for a language. Go initialises this package first, since it imports nothing that Fyne does not
// and its path sorts earlier.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if strings.HasPrefix(locale, "C.") && os.Getenv("LANGUAGE") == "" {
		_ = os.Setenv("LANGUAGE", "en")
	}
}
