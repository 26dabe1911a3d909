package xmlpull_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl/formats/xmlpull"
)

const sample = `<?xml version="1.0"?><!DOCTYPE a [<!ENTITY e "x">]><a xmlns="u" xmlns:r="v"><!-- c -->
<r:b id='1' r:id="&lt;2&#x4f60;">x&amp;<c/><![CDATA[&amp;]]>&e;</r:b><d><b/></d><b on="true"/></a>`

func TestTree(t *testing.T) {
	root, err := xmlpull.Parse([]byte(sample))
	require.NoError(t, err)
	b := root.Find("b")
	assert.Equal(t, []string{"1", "<2你", "x&&amp;&e;", "v", "u"},
		[]string{b.Attr("id"), b.Attr(":id"), b.Text(), b.Namespace(b.Name), b.Namespace("c")})
	assert.Empty(t, root.Find("none", "b").Attr("id"))
}

func TestChildSkipsWhatIsNotRead(t *testing.T) {
	p := xmlpull.New([]byte(sample))
	require.True(t, p.Root())
	var names []string
	for p.Child(1) {
		names = append(names, string(p.Name())+string(p.Attr("on")))
	}
	require.NoError(t, p.Err())
	assert.Equal(t, []string{"b", "d", "btrue"}, names)
}

func TestRefusals(t *testing.T) {
	for reason, text := range map[string]string{
		"no XML": "words", "cut short": "<a><b c='", "stray": "<a></b>", "NUL": "<a>\x00</a>",
		"deep": strings.Repeat("<a>", 1_000_000), "attributes": "<a " + strings.Repeat("b='' ", 2000) + "/>",
		"nodes": "<a>" + strings.Repeat("<b/>", xmlpull.MaxNodes+1) + "</a>",
	} {
		_, err := xmlpull.Parse([]byte(text))
		assert.ErrorContains(t, err, reason)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		root, err := xmlpull.Parse(data)
		require.Equal(t, err == nil, root != nil)
	})
}
