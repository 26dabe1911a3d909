package helpers

import (
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/lang"
)

func addresses() []*lang.Function {
	return []*lang.Function{
		{
			Name: "url", Params: "address", Do: parseAddress,
			Help:    "The parts of a web address, with escapes undone. One without a scheme is taken to be https.",
			Example: `url("https://www.example.org/find?q=high+water").query.q == "high water"`,
		},
		{
			Name: "same_url", Params: "a, b", Do: sameAddress,
			Help:    "Whether two addresses are the same but for http or https, www., a last slash, escapes and the order of the query. The part after # counts if b has one.",
			Example: `same_url("https://www.example.org/tides/?b=2&a=1#top", "example.org/tides?a=1&b=2")`,
		},
	}
}

// Address is a URL in parts.
type Address struct {
	Scheme   string              `expr:"scheme" help:"Such as \"https\"."`
	Host     string              `expr:"host" help:"In lower case, without the port."`
	Port     string              `expr:"port" help:"As text; empty for the scheme's own."`
	Path     string              `expr:"path" help:"From the first slash."`
	Segments []string            `expr:"segments" help:"The parts of the path that are not empty."`
	Query    map[string]string   `expr:"query" help:"The first value of each parameter."`
	Values   map[string][]string `expr:"query_values" help:"All values of each parameter."`
	Fragment string              `expr:"fragment" help:"What follows #."`
}

var hasScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+-]*:(\D|$)`) })

// unescape leaves a % that starts no escape as it is, as browsers do.
func unescape(text string, undo func(string) (string, error)) string {
	if plain, err := undo(text); err == nil {
		return plain
	}
	return text
}

func parseAddress(text string) (*Address, error) {
	if text = strings.TrimSpace(text); !hasScheme().MatchString(text) {
		text = "https://" + text
	}
	rest, fragment, _ := strings.Cut(text, "#")
	rest, query, _ := strings.Cut(rest, "?")
	u, err := url.Parse(rest)
	if err != nil {
		if u, err = url.Parse(strings.ReplaceAll(rest, "%", "%25")); err != nil {
			return nil, fmt.Errorf("%s is not a web address", facts.Brief(text))
		}
	}
	a := &Address{
		Scheme: u.Scheme, Host: strings.ToLower(u.Hostname()), Port: u.Port(), Path: u.Path + u.Opaque,
		Query: map[string]string{}, Values: map[string][]string{}, Fragment: unescape(fragment, url.PathUnescape),
	}
	if own := a.Scheme + ":" + a.Port; own == "http:80" || own == "https:443" {
		a.Port = ""
	}
	a.Segments = strings.FieldsFunc(a.Path, func(r rune) bool { return r == '/' })
	for pair := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		name, value, _ := strings.Cut(pair, "=")
		name = unescape(name, url.QueryUnescape)
		a.Values[name] = append(a.Values[name], unescape(value, url.QueryUnescape))
		a.Query[name] = a.Values[name][0]
	}
	return a, nil
}

func sameAddress(first, second string) (bool, error) {
	var pair [2]*Address
	for i, text := range [...]string{first, second} {
		a, err := parseAddress(text)
		if err != nil {
			return false, err
		}
		if a.Scheme == "http" {
			a.Scheme = "https"
		}
		a.Host, a.Path, pair[i] = strings.TrimPrefix(a.Host, "www."), strings.TrimSuffix(a.Path, "/"), a
	}
	if pair[1].Fragment == "" {
		pair[0].Fragment = ""
	}
	return reflect.DeepEqual(pair[0], pair[1]), nil
}
