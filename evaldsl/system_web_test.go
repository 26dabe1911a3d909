package evaldsl_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
)

const (
	tidyPage = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Tides</title>
<style>h1 { color: red }</style></head>
<body>
  <nav class="top wide"><a href="a.html">High  water</a> <a href="b.html">Low <b>water</b></a></nav>
  <ul id="ports"><li>Oban</li><li style="margin: 0 auto">Wick &amp; Thurso</li></ul>
  <input name="q" required><script>let a = 1</script>
</body></html>`
	respeltPage = "\uFEFF" + `<!DOCTYPE HTML><HTML LANG=en><meta charset='UTF-8' /><title> Tides </title><style>
H1{color:#f00;}</style><!-- menu --><nav class='wide  top'>
<a href=a.html>High
water</a>
<a href=b.html>Low <b>water</b></a></nav><ul id=ports>
<li>Oban
<li style="margin:0px auto 0 auto;">Wick &#38; Thurso</ul><input required="required" name=q /><script> let a = 1 </script>`

	tidySheet = `nav > a, h1::before { color: red; margin: 0 auto; font-weight: bold }
input[type="text"] { border: 1px solid #ccc; background: white; font-family: "Fira Sans", serif }
@media (max-width: 600px) { .card { opacity: 0.5; color: rgba(0, 128, 0, 0.5) !important } }`
	respeltSheet = `@charset "utf-8"; /* small */ @media (max-width:600px){.card{color:hsl(120 100% 25% / 50%)!important;opacity:.50;color:blue}}
input[type=text]{background-color:#FFF;border:solid rgb(204,204,204) 1PX;font-family:Fira Sans,serif}
h1:before{COLOR:#F00;font-weight:700;margin:0 auto 0}
nav{>a{color:blue;margin:0px;margin-left:auto;margin-right:auto;font-weight:bold}} nav>a{color:rgb(100%,0%,0%)}`
)

func beforeAndAfter(t *testing.T, before, after map[string]string) evaldsl.Evidence {
	return evaldsl.Evidence{Before: stateOf(t, before), State: stateOf(t, after)}
}

func TestAPageIsTheSameHoweverItIsSpelt(t *testing.T) {
	judgeAll(t, beforeAndAfter(t,
		map[string]string{"a.html": tidyPage, "b.html": tidyPage},
		map[string]string{
			"a.html": respeltPage, "b.html": strings.Replace(tidyPage, "<li>", "<li>Ayr</li><li>", 1), "cut.html": tidyPage[:160],
			"gbk.html": "<meta charset=gbk><title>\xc4\xe3\xba\xc3</title>", "deep.html": strings.Repeat("<div>", 100_000),
		}),
		[]verdictCase{
			{`unchanged(html("a.html"))`, pass, ""},
			{`html("a.html").title == "Tides" and html("a.html").text == "High water Low water Oban Wick & Thurso"`, pass, ""},
			{`map(html("a.html").select("html[lang] nav.top > a"), .attrs.href) == ["a.html", "b.html"]`, pass, ""},
			{`html("a.html").select("#ports")[0].select("li:last-child")[0].style.margin == "0 auto"`, pass, ""},
			{`html("a.html").select("style")[0].css.rules.h1.color == "#FF0000"`, pass, ""},
			{`html("a.html").select("table")[0].text != "x"`, fail, "has no item 0"},
			{`len(html("a.html").select("a[")) == 0`, errored, "is not a selector"},
			{`unchanged(html("b.html"))`, fail, ""},
			{`unchanged(html("b.html"), except(html("b.html").body.children[1].children[0]))`, pass, ""},
			{`html("gbk.html").title == "你好"`, pass, ""},
			{`html("cut.html").title == "Tides"`, fail, "is cut short"},
			{`html("deep.html").title == ""`, fail, "512"},
		})
}

func TestSelectorsFollowEdits(t *testing.T) {
	evidence := evaldsl.Evidence{State: stateOf(t, map[string]string{"a.html": tidyPage})}
	source := evaldsl.Source{Reader: "html", Arg: "~/a.html"}
	page, err := evidence.Read(t.Context(), source)
	require.NoError(t, err)
	edited, err := facts.Without(page, facts.Path{{Name: "body"}, {Name: "children"}, {Kind: facts.StepIndex}})
	require.NoError(t, err)
	evidence.Documents = map[evaldsl.Source]any{source: edited}
	judgeAll(t, evidence, []verdictCase{{`len(html("a.html").select("a")) == 0`, pass, ""}})
}

func TestAStyleSheetIsTheSameHoweverItIsSpelt(t *testing.T) {
	judgeAll(t, beforeAndAfter(t,
		map[string]string{"a.css": tidySheet, "b.css": tidySheet},
		map[string]string{
			"a.css": respeltSheet, "b.css": strings.Replace(tidySheet, "red;", "red", 1), "cut.css": tidySheet[:40],
			"wide.css": strings.Repeat("a,b,c,d{", 30),
		}),
		[]verdictCase{
			{`unchanged(css("a.css"))`, pass, ""},
			{`css("a.css").rules["nav > a"].margin == "0 auto" and css("a.css").rules["nav > a"]["margin-top"] == "0"`, pass, ""},
			{`css("a.css").rules['input[type="text"]'].border == "1px solid #CCCCCC"`, pass, ""},
			{`css("a.css").at_rules["@media (max-width: 600px)"].rules[".card"].color == "#00800080 !important"`, pass, ""},
			{`css("a.css").rules["nav > a"].padding != "0"`, fail, `has no "padding"`},
			{`unchanged(css("b.css"))`, fail, ""},
			{`len(css("cut.css").rules) > 0`, fail, "is cut short"},
			{`len(css("wide.css").rules) > 0`, fail, "past the limit"},
		})
}
